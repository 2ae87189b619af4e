import { percent } from "../../core/score.ts";
import { counted } from "../../core/text.ts";
import type { Advisory, AdvisoryList } from "../../research/advisories/schema.ts";
import { describeAbsence, describeFix, describeSeverity } from "../../research/advisories/wording.ts";
import type { Terminal } from "../terminal.ts";
import { sections, wrap } from "./layout.ts";
import { paintBySeverity } from "./severity.ts";
import { sourcesView } from "./sources.ts";

export function advisoryListView(list: AdvisoryList, terminal: Terminal): string {
  const { package: asked, data, total, undecided, undecided_total, notes, sources } = list;
  const subject = terminal.bold([asked.name, asked.version].filter(Boolean).join(" "));
  const counts = [
    total > 0 && counted(total, "advisory", "advisories"),
    total > data.length && `the ${data.length} most urgent shown`,
    undecided_total > 0 && terminal.yellow(`${undecided_total} undecided`),
  ].filter(Boolean);
  return sections(
    `${subject} (${asked.ecosystem}): ${counts.join(", ") || `advisories: ${describeAbsence(sources)}`}`,
    ...data.map((advisory) => advisoryView(advisory, terminal)),
    undecided.length > 0 && terminal.yellow("Undecided: these may or may not apply."),
    ...undecided.map((advisory) => `${advisoryView(advisory, terminal)}\n${wrap(advisory.reason, terminal, "  ")}`),
    notes.map((note) => wrap(note, terminal)).join("\n"),
    sourcesView(sources, terminal),
  );
}

export function severityLabel(advisory: Advisory, terminal: Terminal): string {
  const severity = advisory.malicious ? "CRITICAL" : (advisory.severity ?? undefined);
  return paintBySeverity(describeSeverity(advisory), severity, terminal);
}

function advisoryView(advisory: Advisory, terminal: Terminal): string {
  const { id, aliases, summary, kev, epss, ranges, fixed, url } = advisory;
  const facts = [
    terminal.bold(id),
    severityLabel(advisory, terminal),
    kev &&
      terminal.bold(terminal.red(`KEV since ${kev.date_added}${kev.ransomware === "known" ? ", ransomware" : ""}`)),
    epss && `EPSS ${percent(epss.score)}`,
  ];
  const fix = (fixed.length > 0 ? terminal.green : terminal.yellow)(describeFix(advisory));
  const lines = [
    summary,
    `Affects ${ranges.join(" | ") || "unknown versions"}; ${fix}`,
    [...aliases, url].map(terminal.dim).join(" "),
  ];
  return [facts.filter(Boolean).join("  "), ...lines.filter(Boolean).map((line) => wrap(line, terminal, "  "))].join(
    "\n",
  );
}
