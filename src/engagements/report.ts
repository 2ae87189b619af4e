import { printable } from "../core/text.ts";
import type { Entry } from "./chain.ts";
import { describeEvent } from "./events.ts";
import type { Status } from "./manage.ts";
import { showTime } from "./show-time.ts";
import { showWindow } from "./window.ts";

/** Cells are plain text. Each format escapes all of it, as a command or a note can hold anything. */
interface Part {
  heading: string;
  columns: string[];
  rows: string[][];
}

interface Report {
  title: string;
  parts: Part[];
  closing: string;
}

export function markdownReport(status: Status, entries: readonly Entry[], logName: string): string {
  const { title, parts, closing } = reportOf(status, entries, logName);
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const tables = parts.map(({ heading, columns, rows }) =>
    [
      `## ${heading}\n`,
      row(columns),
      row(columns.map(() => "---")),
      ...rows.map((cells) => row(cells.map(markdownText))),
    ].join("\n"),
  );
  return `${[`# ${markdownText(title)}`, ...tables, markdownText(closing)].join("\n\n")}\n`;
}

export function htmlReport(status: Status, entries: readonly Entry[], logName: string): string {
  const { title, parts, closing } = reportOf(status, entries, logName);
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${htmlText(cell)}</${tag}>`).join("")}</tr>`;
  const tables = parts.map(({ heading, columns, rows }) =>
    [`<h2>${heading}</h2>`, "<table>", row("th", columns), ...rows.map((cells) => row("td", cells)), "</table>"].join(
      "\n",
    ),
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${htmlText(title)}</title>
<style>
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
  body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
  table { border-collapse: collapse; width: 100%; }
  th, td { border-bottom: 1px solid #8884; padding: .35rem .6rem; text-align: left; vertical-align: top; white-space: nowrap; }
  td:last-child { width: 100%; white-space: pre-wrap; overflow-wrap: anywhere; }
  p { overflow-wrap: anywhere; }
</style>
<h1>${htmlText(title)}</h1>
${tables.join("\n")}
<p>${htmlText(closing)}</p>
</html>
`;
}

function reportOf(status: Status, entries: readonly Entry[], logName: string): Report {
  const { from, until, flaw, head } = status;
  const count = (matches: (entry: Entry) => boolean): string => String(entries.filter(matches).length);
  const decided = (decision: string): string =>
    count((entry) => entry.type === "decision" && entry.decision === decision);
  const parts: Part[] = [
    {
      heading: "Summary",
      columns: ["Item", "Value"],
      rows: [
        ["Authorised by", status.authorized_by ?? "unknown"],
        ["Window", from === null ? "unknown" : showWindow({ from, until })],
        ["State", status.ended_at ? `ended at ${showTime(status.ended_at)}` : "still active"],
        ["Commands run", count(({ type }) => type === "command")],
        ["Files changed", count(({ type }) => type === "edit")],
        ["Actions declined", decided("declined")],
        ["Actions refused", decided("refused")],
        [
          "Log",
          flaw
            ? `FAILS VERIFICATION. ${flaw.message} Damaged entries are not shown.`
            : `${entries.length} entries, chain whole`,
        ],
        ["Head hash", head ?? "none"],
      ],
    },
    {
      heading: "Scope",
      columns: ["Rule", "Entry"],
      rows: [
        ...status.scope.map((entry) => ["in scope", entry]),
        ...status.exclude.map((entry) => ["excluded", entry]),
      ],
    },
    {
      heading: "Notes",
      columns: ["Time", "Note"],
      rows: entries.flatMap((entry) => (entry.type === "note" ? [[showTime(entry.time), entry.text]] : [])),
    },
    {
      heading: "Timeline",
      columns: ["Entry", "Time", "User", "Kind", "What happened"],
      rows: entries.map((entry) => [
        String(entry.seq),
        showTime(entry.time),
        entry.user,
        entry.type,
        describeEvent(entry),
      ]),
    },
  ];
  const closing =
    `To check the log against a head hash that was kept elsewhere, run: vigia engage verify ${logName} --head HASH. ` +
    "The log shows what went through vigia. Scope was checked by reading command lines, which is a safeguard and not containment.";
  return {
    title: `Engagement: ${status.name ?? "unknown"}`,
    parts: parts.filter(({ rows }) => rows.length > 0),
    closing,
  };
}

/** Text with any markup in it goes into a code span, where it stays legible and no viewer makes a link or image of it. */
function markdownText(text: string): string {
  const line = printable(text).replaceAll("\n", " ⏎ ");
  if (!/[\\`*_[\]<>|&~$@]|:\/\/|www\./.test(line)) return line;
  const ticks = "`".repeat((line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  // A table is split into cells before code spans are read, at each pipe that an even number of backslashes precedes.
  return `${ticks} ${line.replace(/(\\*)\|/g, "$1$1\\|")} ${ticks}`;
}

function htmlText(text: string): string {
  return printable(text).replace(
    /[&<>"]/g,
    (character) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[character] ?? "quot"};`,
  );
}
