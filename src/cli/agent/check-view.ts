/** How an answer fared against the evidence. Nothing here is green or ticked: a supported value may be bad news. */
import { type Checked, describeDoubt } from "../../claims/claim.ts";
import { describeKeyFacts, describeTally, passageAround } from "../../claims/summary.ts";
import { excerpt, printable } from "../../core/text.ts";
import type { Answer } from "../../loop/answer.ts";
import type { Terminal } from "../terminal.ts";
import { wrap } from "../views/layout.ts";

const CALL_CHARS = 60;

export const CORRECTION_LINE = "vigia sent the contradictions back to the model.";

/** `calls` says what each call of this process looked up, by its id. */
export function checkLines(answer: Answer, calls: ReadonlyMap<string, string>, terminal: Terminal): string[] {
  if (answer.unchecked === null) return [];
  const keyFacts = answer.key_facts.map((facts) => {
    const call = excerpt(calls.get(facts.evidence_id) ?? "an earlier call", CALL_CHARS);
    return wrap(printable(`${describeKeyFacts(facts)} · from ${call}`), terminal, terminal.dim("Evidence: "));
  });
  const doubts = [...new Set(answer.claims.map(describeDoubt))].filter((doubt) => doubt !== undefined);
  const tally = describeTally(answer);
  return [
    ...keyFacts,
    ...doubts.map((doubt) => terminal.yellow(wrap(printable(doubt), terminal, "! "))),
    ...(tally ? [terminal.dim(wrap(tally, terminal))] : []),
  ];
}

/** What can be done about an answer: in a conversation, or from the shell if its session's id is given. */
export function hintsAfter({ claims, unchecked }: Answer, terminal: Terminal, sessionId?: string): string {
  const [correct, list] = sessionId ? [`vigia --resume ${sessionId} --correct`, "--json"] : ["/correct", "/unchecked"];
  const hints = [
    unchecked?.length && `${list} lists what was not checked.`,
    claims.some(({ status }) => status === "contradicted") && `For a corrected answer: ${correct}`,
  ];
  return terminal.dim(hints.filter(Boolean).join(" "));
}

export function uncheckedView({ text, unchecked }: Checked & { text: string }, terminal: Terminal): string {
  if (unchecked.length === 0) return "No value that was found in the last answer went unchecked.";
  const lines = unchecked.map((value) =>
    wrap(`${printable(value.text)} ${terminal.dim(`in: ${printable(passageAround(text, value))}`)}`, terminal, "- "),
  );
  return [wrap("These could not be checked, so they may be right or wrong:", terminal), ...lines].join("\n");
}
