import { percent } from "../../core/score.ts";
import { counted } from "../../core/text.ts";
import { describeDates, describeVersions, firstReferences } from "../../research/advisories/records/wording.ts";
import {
  type Advisory,
  type AdvisoryList,
  type AdvisoryRecord,
  type AffectedPackage,
  openedIn,
} from "../../research/advisories/schema.ts";
import {
  describeAbsence,
  describeFix,
  describeRating,
  describeRemedy,
  describeScoreOrigin,
  describeSearch,
  describeSeverity,
  isEmptyWithoutVerdict,
} from "../../research/advisories/wording.ts";
import type { Terminal } from "../terminal.ts";
import { sections, wrap } from "./layout.ts";
import { outcomeView } from "./outcome.ts";
import { paintBySeverity } from "./severity.ts";
import { sourcesView } from "./sources.ts";

const BAR = "  │ ";
const MAX_INDENT = 24;

export function advisoryListView(list: AdvisoryList, terminal: Terminal): string {
  const { package: asked, outcome, data, total, undecided, undecided_total, notes, sources } = list;
  const opened = openedIn(list);
  if (opened) return advisoryRecordView({ ...opened, notes, sources }, terminal);
  const subject = terminal.bold([asked.name, asked.version].filter(Boolean).join(" "));
  const counts = [
    total > 0 && counted(total, "advisory", "advisories"),
    total > data.length && `the ${data.length} most urgent shown`,
    undecided_total > 0 && terminal.yellow(`${undecided_total} undecided`),
  ].filter(Boolean);
  const found = counts.join(", ") || (outcome?.is === "unknown" ? "" : `advisories: ${describeAbsence(sources)}`);
  const upgrade = describeRemedy(list);
  const advice = `${describeSearch(list)} Check the name and the ecosystem. For software that is no package, use: vigia cve search`;
  const heading = [
    `${subject} (${asked.ecosystem})${found && `: ${found}`}`,
    outcomeView(outcome, terminal),
    upgrade && wrap(upgrade, terminal),
    asked.version === null && isEmptyWithoutVerdict(list) && wrap(advice, terminal),
  ];
  return sections(
    heading.filter(Boolean).join("\n"),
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
  const { ranges, fixed } = advisory;
  const fix = (fixed.length > 0 ? terminal.bold : terminal.yellow)(describeFix(advisory));
  return headView(advisory, `Affects ${ranges.join(" | ") || "unknown versions"}; ${fix}`, terminal);
}

function headView(advisory: Advisory, facts: string, terminal: Terminal): string {
  const { id, aliases, summary, kev, epss, note, url } = advisory;
  const title = [
    terminal.bold(id),
    severityLabel(advisory, terminal),
    kev &&
      terminal.bold(terminal.red(`KEV since ${kev.date_added}${kev.ransomware === "known" ? ", ransomware" : ""}`)),
    epss && `EPSS ${percent(epss.score)}`,
    describeRating(advisory.distribution_rating),
  ];
  const origin = describeScoreOrigin(advisory);
  const lines = [
    summary,
    facts,
    note && terminal.yellow(note),
    origin && `CVSS is ${origin}.`,
    [...aliases, url].map(terminal.dim).join(" "),
  ];
  return [title.filter(Boolean).join("  "), ...lines.flatMap((line) => (line ? wrap(line, terminal, "  ") : []))].join(
    "\n",
  );
}

export function advisoryRecordView(record: AdvisoryRecord, terminal: Terminal): string {
  const { affected, also_affected, details, cves, aliases, id, withdrawn, notes, sources } = record;
  const titled = (title: string, lines: string[]): string | false =>
    lines.length > 0 && [terminal.bold(title), ...lines].join("\n");
  const packagesView = (packages: AffectedPackage[]): string[] => packages.map((one) => packageView(one, terminal));
  const fixes = cves.map((cve) => cve.id).filter((cve) => cve !== id && !aliases.includes(cve));
  const facts = [fixes.length > 0 && `For ${fixes.join(", ")}.`, describeDates(record)].filter(Boolean).join(" ");
  return sections(
    notes.map((note) => (withdrawn ? terminal.yellow : String)(wrap(note, terminal))).join("\n"),
    headView(record, facts, terminal),
    titled("Affected packages", packagesView(affected)) || "It names no package.",
    titled("Packages that only its aliases name", packagesView(also_affected)),
    titled("Details", details ? details.split("\n").map((line) => quoted(line, terminal)) : []),
    titled(
      "References",
      firstReferences(record).map((url) => wrap(url, terminal, "  ")),
    ),
    sourcesView(sources, terminal),
  );
}

function packageView(one: AffectedPackage, terminal: Terminal): string {
  const line = wrap(`${terminal.bold(one.name)} (${one.ecosystem}): ${describeVersions(one)}`, terminal, "  ");
  return one.symbols.length > 0 ? `${line}\n${wrap(one.symbols.join(", "), terminal, "    Symbols: ")}` : line;
}

/** Behind a bar, outside text cannot pass for a line of ours. Its own indentation is kept for the sake of code. */
function quoted(line: string, terminal: Terminal): string {
  const text = line.trimStart();
  const lead = line.slice(0, Math.min(line.length - text.length, MAX_INDENT)).replaceAll("\t", "  ");
  return wrap(text, { ...terminal, columns: terminal.columns - BAR.length }, lead).replace(/^/gm, terminal.dim(BAR));
}
