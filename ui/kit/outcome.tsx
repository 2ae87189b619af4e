import { CircleCheck, CircleHelp, type LucideIcon, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import type { Outcome } from "../../src/core/outcome.ts";
import type { Source } from "../../src/core/source.ts";
import { day } from "../i18n/format.ts";
import { phrases } from "../i18n/language.ts";
import { ServerMessage } from "./message.tsx";

/** The tick, like the colour green, belongs to "not affected" alone. */
const ICONS: Record<Outcome["is"], LucideIcon> = { affected: ShieldX, not_affected: CircleCheck, unknown: CircleHelp };

const NAMES = phrases<Record<Outcome["is"], string>>({
  affected: ["Affected", "Afectado"],
  not_affected: ["Not affected", "No afectado"],
  unknown: ["Unknown", "Se desconoce"],
});

const text = phrases({
  asFarAsKnown: [
    "As far as the sources below know. That covers known flaws only.",
    "Hasta donde saben las fuentes de abajo. Esto solo abarca los fallos conocidos.",
  ],
  asOf: [
    (date: string) => `As far as the sources below knew on ${date}. Flaws that came to light later are not covered.`,
    (date: string) =>
      `Hasta donde sabían las fuentes de abajo el ${date}. No abarca los fallos que se conocieron después.`,
  ],
  noAllClear: ["This is not an all-clear.", "Esto no descarta el riesgo."],
  next: ["Next:", "Siguiente paso:"],
});

/** A result that a conversation may have kept from a release that lacked these fields. */
export type Stored<Result, Added extends keyof Result> = Omit<Result, Added> & Partial<Pick<Result, Added>>;

interface OutcomeProps {
  /** A list that judges no version has none, and neither has what an earlier release stored. */
  outcome: Outcome | null | undefined;
  sources: Source[];
  /** What follows from it, such as the version to upgrade to. */
  children?: ReactNode;
}

/** What an answer about a product, a package or a file comes to. */
export function OutcomeNotice({ outcome, sources, children }: OutcomeProps): ReactNode {
  if (!outcome) return null;
  const Icon = ICONS[outcome.is];
  return (
    <div className="notice outcome" data-outcome={outcome.is} role="status">
      <Icon />
      <div className="notice-text">
        <p>
          <strong>{NAMES[outcome.is]}</strong>{" "}
          {outcome.is === "unknown" && <span className="muted">{text.noAllClear}</span>}
        </p>
        {outcome.is === "not_affected" && <p>{limitOf(sources)}</p>}
        {outcome.is === "unknown" && (
          <>
            <p>
              <ServerMessage text={outcome.reason} coded={outcome.reason_coded} />
            </p>
            <p>
              <b>{text.next}</b> <ServerMessage text={outcome.next} coded={outcome.next_coded} />
            </p>
          </>
        )}
        {children}
      </div>
    </div>
  );
}

/** An all-clear from stale ranges holds only for their date. KEV and EPSS have no ranges. */
function limitOf(sources: Source[]): string {
  const [oldest] = sources
    .filter(({ name, status }) => status === "stale" && name !== "kev" && name !== "epss")
    .flatMap(({ as_of, fetched_at }) => as_of ?? fetched_at ?? [])
    .sort();
  return oldest ? text.asOf(day(oldest)) : text.asFarAsKnown;
}

/** The same in a word, for a row. */
export function OutcomeBadge({ is }: Pick<Outcome, "is">): ReactNode {
  const Icon = ICONS[is];
  return (
    <span className="badge" data-outcome={is}>
      <Icon />
      {NAMES[is]}
    </span>
  );
}
