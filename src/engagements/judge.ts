import { excerpt } from "../core/text.ts";
import { targetsOf } from "./commands/command-targets.ts";
import { type Scope, type ScopeVerdict, scopeChecker } from "./scope.ts";
import { outsideWindow, type TimeWindow } from "./window.ts";

export type Judgement = { message: string; targets: ScopeVerdict[] } & (
  | { verdict: "refused"; rule: "out_of_scope" | "outside_window" }
  | { verdict: "in_scope" | "no_targets" | "unknown" }
);

const SAFEGUARD = "Reading a command line is a safeguard, not containment.";
const MAX_LISTED = 5;

/** Decides from the text alone. One target out of scope refuses the whole line, whatever else is uncertain. */
export function judgeCommand(command: string, terms: Scope & TimeWindow, now: number): Judgement {
  const closed = outsideWindow(terms, now);
  if (closed) {
    return {
      verdict: "refused",
      rule: "outside_window",
      targets: [],
      message: `Outside the engagement's time: ${closed}.`,
    };
  }

  const { targets: named, doubts } = targetsOf(command);
  const targets = named.map(scopeChecker(terms));
  const out = targets.filter((target) => !target.in_scope);
  if (out.length > 0) {
    const list = listed(out.map(({ target, reason }) => `${excerpt(target, 200)} (${reason})`));
    return { verdict: "refused", rule: "out_of_scope", targets, message: `Out of scope: ${list}.` };
  }

  const inScope = targets.length > 0 ? `In scope: ${listed(targets.map(({ target }) => excerpt(target, 200)))}. ` : "";
  const cautions = targets.flatMap((target) =>
    target.partly_excluded.map((entry) => `it may reach ${entry}, which is excluded`),
  );
  if (doubts.length + cautions.length > 0) {
    const unknown = `${inScope ? "Whether it has other targets" : "Its targets"} cannot be told from the command`;
    const message = `${inScope}${unknown}: ${listed([...cautions, ...doubts])}. Check it yourself. ${SAFEGUARD}`;
    return { verdict: "unknown", targets, message };
  }
  if (targets.length === 0) return { verdict: "no_targets", targets, message: `It names no target. ${SAFEGUARD}` };
  return { verdict: "in_scope", targets, message: inScope + SAFEGUARD };
}

function listed(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - MAX_LISTED;
  return distinct.slice(0, MAX_LISTED).join("; ") + (more > 0 ? `; and ${more} more` : "");
}
