import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";
import { path, queryString } from "../api/http.ts";

/** The address in its normal form, if it is one that may become a link: http or https, and not on the dark web. */
export function webAddress(href: string): URL | undefined {
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  return /\.onion\.*$/.test(url.hostname) ? undefined : url;
}

/** The only way that the app links to another site. What is no web address stays text. */
export function OutsideLink({ href, children = href }: { href: string; children?: ReactNode }): ReactNode {
  const url = webAddress(href);
  if (url === undefined) return <span>{children}</span>;
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

export function CveLink({ id }: { id: string }): ReactNode {
  return (
    <Link className="id" href={path`/cve/${id}`}>
      {id}
    </Link>
  );
}

export function AdvisoryLink({ id }: { id: string }): ReactNode {
  return (
    <Link className="id" href={path`/advisories/${id}`}>
      {id}
    </Link>
  );
}

/** Ids of CVEs and advisories in a sentence, each leading to its own page. */
export function IdLinks({ ids }: { ids: string[] }): ReactNode {
  return (
    <span className="ids">
      {ids.map((id, index) => (
        <Fragment key={id}>
          {index > 0 && ", "}
          {id.startsWith("CVE-") ? <CveLink id={id} /> : <AdvisoryLink id={id} />}
        </Fragment>
      ))}
    </span>
  );
}

export function PackageLink({ ecosystem, name }: { ecosystem: string; name: string }): ReactNode {
  return <Link href={`/packages${queryString({ ecosystem, name })}`}>{name}</Link>;
}
