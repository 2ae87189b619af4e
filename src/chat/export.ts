import { describeDoubt, type KeyFacts } from "../claims/claim.ts";
import { describeKeyFacts, describeTally, passageAround } from "../claims/summary.ts";
import { isRecord } from "../core/input.ts";
import { describeSource, Source } from "../core/source.ts";
import { excerpt, grouped, markdownLiteral } from "../core/text.ts";
import { describeStop } from "../loop/answer.ts";
import type { ToolName } from "../tools/outputs.ts";
import type { Conversation, Evidence, ToolCall, Turn } from "./protocol.ts";
import { inertMarkdown } from "./safe-markdown.ts";

const MAX_CITED_A_CALL = 20;
const CORRECTION = ["## Correction", "vigia sent the contradictions above back to the model. Nothing was typed."];

/** A conversation as one Markdown document: each answer with its calls, their sources, and how it fared in the check. */
export function exportMarkdown({ title, created_at, turns }: Conversation, evidence: readonly Evidence[]): string {
  const outputs = new Map(evidence.map(({ id, output }) => [id, output]));
  const calls = new Map(turns.flatMap(({ tool_calls }) => tool_calls.map((call) => [call.id, call])));
  const blocks = [
    `# ${markdownLiteral(title || "Conversation")}`,
    `Started ${created_at.slice(0, 16).replace("T", " ")} UTC. Exported from vigia.`,
    ...turns.flatMap((turn) => turnBlocks(turn, calls, outputs)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function turnBlocks(
  turn: Turn,
  calls: ReadonlyMap<string, ToolCall>,
  outputs: ReadonlyMap<string, unknown>,
): (string | undefined)[] {
  const { message, usage } = turn;
  const stop = describeStop(turn);
  const tally = turn.text && describeTally(turn);
  const doubts = turn.claims.map(describeDoubt).filter((doubt) => doubt !== undefined);
  return [
    ...(turn.corrects ? CORRECTION : ["## Question", inertMarkdown(message.text)]),
    section(
      "Attached",
      message.files.map(({ name }) => `- ${markdownLiteral(name)}`),
    ),
    turn.corrects ? "## Answer after the correction" : "## Answer",
    inertMarkdown(turn.text),
    stop && `> ${markdownLiteral(stop)}`,
    section(
      "Key facts, from the evidence",
      turn.key_facts.map((facts) => keyFactsLine(facts, calls.get(facts.evidence_id))),
    ),
    section("Check against the evidence", tally ? [tally] : []),
    section(
      "Not borne out by the evidence",
      doubts.map((doubt) => `- ${markdownLiteral(doubt)}`),
    ),
    section(
      "Not checked",
      (turn.unchecked ?? []).map(
        (value) => `- ${code(value.text)} in: ${markdownLiteral(passageAround(turn.text, value))}`,
      ),
    ),
    section(
      "Sources",
      turn.tool_calls.flatMap((call) => callLines(call, outputs.get(call.id))),
    ),
    `${markdownLiteral(turn.model)}: ${grouped(usage.input_tokens)} tokens in, ${grouped(usage.output_tokens)} out.`,
  ];
}

function section(heading: string, lines: string[]): string | undefined {
  return lines.length > 0 ? `### ${heading}\n\n${lines.join("\n")}` : undefined;
}

function keyFactsLine(facts: KeyFacts, call: ToolCall | undefined): string {
  return `- ${markdownLiteral(describeKeyFacts(facts))}${call ? ` (${callName(call)})` : ""}`;
}

function callName({ name, target }: ToolCall): string {
  return `${code(name)} ${target && code(target)}`.trimEnd();
}

function callLines(call: ToolCall, output: unknown): string[] {
  const { name, error } = call;
  const heading = `- ${callName(call)}`;
  if (error) return [`${heading} failed: ${markdownLiteral(error.message)}`];
  if (!isRecord(output)) return [heading];
  const items = Array.isArray(output.data) ? output.data.slice(0, MAX_CITED_A_CALL) : [output];
  const sources = Source.array().safeParse(output.sources).data ?? [];
  const details = [
    ...items.flatMap((item) => citation(item, name === ("darkweb_search" satisfies ToolName))),
    ...sources.map((source) => markdownLiteral(describeSource(source))),
  ];
  return [heading, ...details.map((detail) => `  - ${detail}`)];
}

/** Every tool calls these fields by the same names. A dark-web address is never made a link. */
function citation(item: unknown, isDarkweb: boolean): string[] {
  if (!isRecord(item) || typeof item.url !== "string") return [];
  const text = (field: string): string =>
    typeof item[field] === "string" ? markdownLiteral(excerpt(item[field], 200)) : "";
  const url = URL.parse(item.url);
  const isLink = !isDarkweb && url !== null && /^https?:$/.test(url.protocol) && !url.hostname.endsWith(".onion");
  const address = isLink ? `<${url.href}>` : `${code(item.url)} (unverified)`;
  const credit = [text("attribution"), text("license")].filter(Boolean).join(", ");
  return [[text("title") || text("id"), address, credit && `(${credit})`].filter(Boolean).join(" ")];
}

function code(text: string): string {
  return `\`${text.replaceAll("`", "'").replace(/\s+/g, " ")}\``;
}
