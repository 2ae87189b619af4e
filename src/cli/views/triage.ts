import { percent } from "../../core/score.ts";
import type { Triage, TriageItem } from "../../triage/schema.ts";
import {
  answered,
  assetLister,
  describeFixes,
  describeScore,
  describeTotals,
  unknownByReason,
} from "../../triage/wording.ts";
import type { Terminal } from "../terminal.ts";
import { sections, table, wrap } from "./layout.ts";
import { paintBySeverity } from "./severity.ts";
import { sourcesView } from "./sources.ts";
import { fitted, visibleLength } from "./width.ts";

const MAX_ASSETS_SHOWN = 12;
const MAX_FIXES_SHOWN = 4;
const MIN_SUMMARY_CHARS = 24;

export function triageView(triage: Triage, terminal: Terminal): string {
  const { data, set_aside, notes, sources } = triage;
  const list = assetLister(triage, MAX_ASSETS_SHOWN);
  const line = (label: string, assets: readonly string[]): string =>
    assets.length > 0 ? wrap(list(assets), terminal, `  ${label}  on `) : `  ${label}`;
  const unknown = Array.from(unknownByReason(triage), ([reason, entries]) =>
    [
      wrap(reason, terminal, terminal.bold(terminal.yellow("? Unknown: "))),
      ...entries.map(({ id, epss, assets }) => line(epss ? `${id} (EPSS ${percent(epss.score)})` : id, assets)),
    ].join("\n"),
  );
  const setAside = set_aside.map(({ id, status, assets }) => line(`${id} (${status})`, assets));
  return sections(
    data.length > 0 && rankingView(triage, terminal),
    unknown.join("\n\n"),
    setAside.length > 0 && [terminal.dim("Set aside, as the input marks them:"), ...setAside].join("\n"),
    [
      ...notes.map((note) => wrap(note, terminal)),
      sourcesView(sources, terminal),
      terminal.bold(wrap(describeTotals(triage), terminal)),
    ].join("\n"),
  );
}

function rankingView(triage: Triage, terminal: Terminal): string {
  const { data, sources } = triage;
  const list = assetLister(triage, MAX_ASSETS_SHOWN);
  const absent = (name: string): string => terminal.dim(answered(name, sources) ? "-" : "?");
  const cells = data.map((item, index) => [
    String(index + 1),
    terminal.bold(item.id),
    item.kev ? terminal.red(item.kev.due_date || "listed") : absent("kev"),
    item.epss ? percent(item.epss.score) : absent("epss"),
    paintBySeverity(describeScore(item), item.malicious ? "CRITICAL" : (item.severity ?? undefined), terminal),
    "|",
  ]);
  // The last column only pads the lines to one width, from which the room for a summary follows.
  const [heading = "", ...lines] = table([["#", "ID", "KEV DUE", "EPSS", "CVSS", "|"], ...cells])
    .split("\n")
    .map((line) => line.slice(0, -1));
  const summaryChars = Math.max(MIN_SUMMARY_CHARS, terminal.columns - visibleLength(heading));
  const indent = " ".repeat(String(data.length).length + 2);
  const details = (item: TriageItem): string[] =>
    [
      ["Named as:", item.named_as.join(", ")],
      ["Used by:", item.kev?.ransomware === "known" ? "ransomware" : ""],
      ["Fix:", describeFixes(item, MAX_FIXES_SHOWN)],
      ["Assets:", list(item.assets)],
    ].flatMap(([label = "", text]) => (text ? wrap(text, terminal, `${indent}${terminal.dim(label)} `) : []));
  return [
    terminal.dim(`${heading}SUMMARY`),
    ...data.flatMap((item, index) => [(lines[index] ?? "") + fitted(item.summary, summaryChars), ...details(item)]),
  ].join("\n");
}
