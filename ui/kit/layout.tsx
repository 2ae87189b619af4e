import { ChevronLeft } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { Link } from "wouter";
import { number } from "../i18n/format.ts";
import { CopyButton } from "./buttons.tsx";
import { common } from "./text.ts";

interface PageProps {
  title: string;
  lead?: ReactNode;
  back?: { href: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, back, actions, children }: PageProps): ReactNode {
  useTitle(title);
  const scroller = useArrival();
  return (
    <div className="page" ref={scroller} tabIndex={-1}>
      <div className="page-content">
        <div className="page-head">
          <div>
            {back && (
              <Link className="back" href={back.href}>
                <ChevronLeft />
                {back.label}
              </Link>
            )}
            <h1>{title}</h1>
            {lead && <p className="muted">{lead}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </div>
        {children}
      </div>
    </div>
  );
}

/** How far each address was scrolled. The browser keeps this only for a document that scrolls as a whole. */
const scrollTops = new Map<string, number>();

/** Gives a new page the keyboard, and on a return to a list of results finds the place where it was left. */
function useArrival(): RefObject<HTMLDivElement | null> {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box === null) return;
    box.focus({ preventScroll: true });
    box.scrollTop = scrollTops.get(location.href) ?? 0;
    const remember = (): void => void scrollTops.set(location.href, box.scrollTop);
    const leaving = new AbortController();
    // A scroll is reported a frame late, and by then a click may have left the page.
    for (const type of ["scroll", "click"]) box.addEventListener(type, remember, { signal: leaving.signal });
    return () => leaving.abort();
  }, []);
  return scroller;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · vigia`;
  }, [title]);
}

interface SectionProps {
  title: string;
  count?: number;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, count, action, children }: SectionProps): ReactNode {
  return (
    <section className="section">
      <div className="section-head">
        <h2>
          {title} {count !== undefined && <span className="count">{number(count)}</span>}
        </h2>
        {action}
      </div>
      {children}
    </section>
  );
}

/** Names and values, leaving out those that have none. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  const known = facts.filter(([, value]) => value === 0 || Boolean(value));
  return (
    <dl className="facts">
      {known.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Examples({ examples }: { examples: { label: string; href: string }[] }): ReactNode {
  return (
    <p className="examples">
      {common.examples}
      {examples.map(({ label, href }) => (
        <Link key={href} className="chip" href={href}>
          {label}
        </Link>
      ))}
    </p>
  );
}

/** Text whose spacing matters. */
export function Verbatim({ children }: { children: ReactNode }): ReactNode {
  return (
    <pre className="verbatim" tabIndex={0}>
      {children}
    </pre>
  );
}

/** One line to copy into a terminal or a setting. */
export function Command({ children }: { children: string }): ReactNode {
  return (
    <div className="command">
      <code>{children}</code>
      <CopyButton text={children} />
    </div>
  );
}
