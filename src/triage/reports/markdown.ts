import { percent } from "../../core/score.ts";
import { describeSources } from "../../core/source.ts";
import { markdownLiteral } from "../../core/text.ts";
import type { Triage } from "../schema.ts";
import { answered, assetLister, describeFixes, describeScore, describeTotals } from "../wording.ts";

/** A report to paste into a ticket. */
export function triageMarkdown(triage: Triage): string {
  const { data, unknown, set_aside, notes, sources } = triage;
  const list = assetLister(triage);
  const absent = (name: string, word: string): string => (answered(name, sources) ? word : "unknown");
  const ranked = data.map((item, index) => [
    String(index + 1),
    [item.id, ...item.named_as].join(", "),
    item.kev ? `due ${item.kev.due_date}${item.kev.ransomware === "known" ? ", ransomware" : ""}` : absent("kev", "no"),
    item.epss ? percent(item.epss.score) : absent("epss", "no score"),
    describeScore(item),
    item.summary,
    describeFixes(item),
    list(item.assets),
  ]);
  const parts = [
    "# Triage",
    markdownLiteral(describeTotals(triage)),
    notes.map((note) => `- ${markdownLiteral(note)}`).join("\n"),
    section("Most urgent first", ["Rank", "Id", "KEV", "EPSS", "CVSS", "Summary", "Fix", "Assets"], ranked),
    section(
      "Unknown",
      ["Id", "Reason", "Assets"],
      unknown.map(({ id, reason, assets }) => [id, reason, list(assets)]),
    ),
    section(
      "Set aside",
      ["Id", "Marked as", "Assets"],
      set_aside.map(({ id, status, assets }) => [id, status, list(assets)]),
    ),
    markdownLiteral(describeSources(sources)),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function section(title: string, header: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const lines = [header, header.map(() => "---"), ...rows.map((cells) => cells.map(markdownLiteral))];
  return `## ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`;
}
