import { type Outcome, showOutcome } from "../../core/outcome.ts";
import type { Terminal } from "../terminal.ts";
import { wrap } from "./layout.ts";

/** The tick and the colour green belong to "not affected" alone. A team's server of an earlier release sends no outcome. */
export function outcomeView(outcome: Outcome | null | undefined, terminal: Terminal): string | undefined {
  if (!outcome) return undefined;
  return showOutcome(outcome, {
    affected: () => terminal.bold(terminal.red("✗ Affected")),
    not_affected: () => terminal.bold(terminal.green("✓ Not affected")),
    unknown: ({ reason, next }) =>
      [
        wrap(reason.text, terminal, terminal.bold(terminal.yellow("? Unknown: "))),
        wrap(next.text, terminal, "  Next: "),
      ].join("\n"),
  });
}
