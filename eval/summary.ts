/** The figures of an evaluation, as `--json` prints them and as text. */
import { shareInterval } from "../bench/statistics.ts";
import { counted, grouped } from "../src/core/text.ts";
import type { Answer } from "../src/loop/answer.ts";
import type { Attempt, Evaluation, Result } from "./evaluate.ts";

export type Summary = ReturnType<typeof summarise>;
type Totals = ReturnType<typeof totalsOf>;
type Marks = ReturnType<typeof marksOf>;

export function summarise({ model, results, skipped }: Evaluation) {
  const chats = results.map(({ chat }) => chat);
  const bares = results.flatMap(({ bare }) => bare ?? []);
  const calls = chats.flatMap(({ answer }) => answer.tool_calls);
  return {
    model,
    with_tools: totalsOf(chats),
    bare: bares.length > 0 ? totalsOf(bares) : null,
    calls: {
      made: calls.length,
      failed: calls.filter(({ ok }) => !ok).length,
      answers_without_any: chats.filter(({ answer }) => answer.tool_calls.length === 0).length,
    },
    checker: { wrong: marksOf(chats.filter((chat) => !isRight(chat))), right: marksOf(chats.filter(isRight)) },
    kinds: [...new Set(results.map(({ kind }) => kind))].map((kind) => ofKind(kind, results)),
    questions: results.map(({ chat, bare, ...question }) => ({
      ...question,
      faults: chat.faults,
      bare_faults: bare?.faults ?? null,
    })),
    skipped,
  };
}

export function describeSummary({ model, with_tools, bare, calls, checker, kinds, skipped }: Summary): string {
  return [
    `Model        ${model}`,
    `With tools   ${describeTotals(with_tools)}`,
    bare && `Bare model   ${describeTotals(bare)}`,
    bare?.right && `Ratio        ${(with_tools.right / bare.right).toFixed(1)} times the bare model's score`,
    `Tool calls   ${calls.made} made, ${calls.failed} failed; ${counted(calls.answers_without_any, "answer")} made none`,
    `Checker      ${describeMarks(checker.wrong, "wrong answer")}`,
    `             ${describeMarks(checker.right, "right answer")}`,
    ...kinds.map(
      (row) => `  ${row.kind.padEnd(11)}${row.with_tools} of ${row.asked}${bare ? `, bare ${row.bare}` : ""}`,
    ),
    ...skipped.map(({ id, reason }) => `Skipped ${id}: ${reason}`),
  ]
    .filter(Boolean)
    .join("\n");
}

function isRight(attempt: Attempt | null): boolean {
  return attempt?.faults.length === 0;
}

function totalsOf(attempts: readonly Attempt[]) {
  const sum = (part: (attempt: Attempt) => number): number => attempts.reduce((total, one) => total + part(one), 0);
  const right = attempts.filter(isRight).length;
  return {
    asked: attempts.length,
    right,
    share: right / attempts.length,
    interval: shareInterval(right / attempts.length, attempts.length),
    unanswered: attempts.filter(({ answer }) => answer.stop_reason !== "done" && answer.stop_reason !== "steps").length,
    input_tokens: sum(({ answer }) => answer.usage.input_tokens),
    output_tokens: sum(({ answer }) => answer.usage.output_tokens),
    cost: sum(({ answer }) => answer.usage.cost),
    seconds: sum(({ seconds }) => seconds),
  };
}

/** Each answer counts once, under its gravest mark. */
function marksOf(attempts: readonly Attempt[]) {
  const marks = attempts.map(({ answer }) => gravestMark(answer));
  const count = (mark: string | undefined): number => marks.filter((other) => other === mark).length;
  return {
    answers: attempts.length,
    contradicted: count("contradicted"),
    unsupported: count("unsupported"),
    unchecked: count("unchecked"),
  };
}

function gravestMark({ claims, unchecked }: Answer): string | undefined {
  const doubt = ["contradicted", "unsupported"].find((mark) => claims.some(({ status }) => status === mark));
  return doubt ?? (unchecked?.length ? "unchecked" : undefined);
}

function ofKind(kind: Result["kind"], all: readonly Result[]) {
  const results = all.filter((result) => result.kind === kind);
  return {
    kind,
    asked: results.length,
    with_tools: results.filter(({ chat }) => isRight(chat)).length,
    bare: results.some(({ bare }) => bare) ? results.filter(({ bare }) => isRight(bare)).length : null,
  };
}

function describeTotals({ asked, right, share, interval, unanswered, cost, ...used }: Totals): string {
  const percent = (fraction: number): string => `${Math.round(fraction * 100)}%`;
  return [
    `${right} of ${asked} right: ${percent(share)} (95% interval ${interval.map(percent).join(" to ")})`,
    unanswered > 0 && `${unanswered} ended with no answer`,
    `${grouped(used.input_tokens)} tokens in, ${grouped(used.output_tokens)} out`,
    cost > 0 && `$${cost.toFixed(2)}`,
    `${used.seconds} s`,
  ]
    .filter(Boolean)
    .join("; ");
}

function describeMarks({ answers, contradicted, unsupported, unchecked }: Marks, noun: string): string {
  return (
    `flagged ${contradicted + unsupported} of ${counted(answers, noun)} (${contradicted} red, ${unsupported} amber); ` +
    `${unchecked} more had unchecked values`
  );
}
