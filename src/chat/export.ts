import { describeDoubt } from "../claims/claim.ts";
import { isRecord } from "../core/input.ts";
import { describeSource, Source } from "../core/source.ts";
import { excerpt, grouped, markdownLiteral } from "../core/text.ts";
import { describeStop } from "../loop/answer.ts";
import type { ToolName } from "../tools/outputs.ts";
import type { Conversation, Evidence, ToolCall, Turn } from "./protocol.ts";
import { inertMarkdown } from "./safe-markdown.ts";

const MAX_CITED_A_CALL = 20;

/** A conversation as one Markdown document: each answer with its calls, their sources, and the claims in doubt. */
export function exportMarkdown({ title, created_at, turns }: Conversation, evidence: readonly Evidence[]): string {
  const outputs = new Map(evidence.map(({ id, output }) => [id, output]));
  const blocks = [
    `# ${markdownLiteral(title || "Conversation")}`,
    `Started ${created_at.slice(0, 16).replace("T", " ")} UTC. Exported from vigia.`,
    ...turns.flatMap((turn) => turnBlocks(turn, outputs)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function turnBlocks(turn: Turn, outputs: ReadonlyMap<string, unknown>): (string | undefined)[] {
  const { message, usage } = turn;
  const stop = describeStop(turn);
  const doubts = turn.claims.map(describeDoubt).filter((doubt) => doubt !== undefined);
  return [
    "## Question",
    inertMarkdown(message.text),
    section(
      "Attached",
      message.files.map(({ name }) => `- ${markdownLiteral(name)}`),
    ),
    "## Answer",
    inertMarkdown(turn.text),
    stop && `> ${markdownLiteral(stop)}`,
    section(
      "Not borne out by the evidence",
      doubts.map((doubt) => `- ${markdownLiteral(doubt)}`),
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

function callLines({ name, target, error }: ToolCall, output: unknown): string[] {
  const heading = `- ${code(name)} ${target && code(target)}`.trimEnd();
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
