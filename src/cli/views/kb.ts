import { describeAge } from "../../core/source.ts";
import { counted, grouped } from "../../core/text.ts";
import type { SourceInfo } from "../../research/kb/holdings.ts";
import type { KbDocument, KbHit, KbResults } from "../../research/kb/schema.ts";
import { summariseSources } from "../../research/kb/source-summary.ts";
import type { Added } from "../../research/kb/team/add.ts";
import type { Terminal } from "../terminal.ts";
import { sections, table, wrap } from "./layout.ts";
import { sourcesView } from "./sources.ts";

export function resultsView({ data, notes, sources }: KbResults, terminal: Terminal): string {
  const hits = data.map((hit, at) =>
    [
      wrap(terminal.bold(titleOf(hit)), terminal, `${at + 1}.`.padEnd(4)),
      wrap(hit.snippet, terminal, "    "),
      `    ${terminal.cyan(`vigia kb read ${hit.id}${hit.section > 1 ? ` --from ${hit.section}` : ""}`)}`,
      creditView(hit, terminal, "    "),
    ].join("\n"),
  );
  // `vigia kb sources` has the names.
  const summary = summariseSources(sources).map((source) => {
    const count = source.name.split(", ").length;
    return count > 3 ? { ...source, name: `${count} collections${source.status === "ok" ? " loaded" : ""}` } : source;
  });
  return sections(notesView(notes, terminal), ...hits, sourcesView(summary, terminal));
}

export function documentView(document: KbDocument, terminal: Terminal): string {
  const { id, sections: parts, next, total_sections: total } = document;
  const range = `Sections ${parts[0]?.number}-${parts.at(-1)?.number} of ${total}.`;
  return sections(
    notesView(document.notes, terminal),
    `${wrap(terminal.bold(titleOf(document)), terminal)}\n${creditView(document, terminal, "")}`,
    ...parts.flatMap(({ number, heading, text }) => [
      heading && `${terminal.dim(`[${number}]`)} ${terminal.bold(heading)}`,
      markdownView(text, terminal),
    ]),
    next === null ? terminal.dim(range) : `${range} For more: ${terminal.cyan(`vigia kb read ${id} --from ${next}`)}`,
    sourcesView(document.sources, terminal),
  );
}

export function sourceListView({ data }: { data: SourceInfo[] }, terminal: Terminal): string {
  const rows = data.map(({ id, documents, license, state: { status, fetched_at } }) => {
    const loaded = fetched_at ? `${describeAge(fetched_at)}${status === "stale" ? " (stale)" : ""}` : status;
    return [id, grouped(documents), status === "ok" ? loaded : terminal.yellow(loaded), license];
  });
  const troubled = summariseSources(data.map(({ state }) => state)).filter(({ detail }) => detail);
  return sections(
    table([["SOURCE", "DOCUMENTS", "LOADED", "LICENCE"], ...rows], terminal),
    notesView(
      troubled.map(({ name, detail }) => `${name}: ${detail}`),
      terminal,
    ),
  );
}

export function sourceView(source: SourceInfo & { license_text: string }, terminal: Terminal): string {
  const about = [
    terminal.bold(source.name),
    `${counted(source.documents, "document")} in ${source.domains.join(", ")}`,
    wrap(`${source.license} · ${source.attribution}`, terminal),
    sourcesView([source.state], terminal),
  ];
  return sections(about.join("\n"), source.license_text.trim());
}

export function addedView({ source, license, documents, replaced, skipped }: Added, terminal: Terminal): string {
  return [
    ...skipped.map(({ path, reason }) => terminal.yellow(`Skipped ${path}: ${reason}.`)),
    `${replaced ? "Replaced" : "Added"} ${source}: ${counted(documents, "document")}, under ${license}.`,
    terminal.dim(`Search it alone with: vigia kb TEXT --source ${source}`),
  ].join("\n");
}

function titleOf({ title, external_id }: KbHit): string {
  return external_id && !title.includes(external_id) ? `${external_id} ${title}` : title;
}

function creditView({ url, source, license, attribution }: KbHit, terminal: Terminal, indent: string): string {
  const credit = wrap(`${source} · ${license} · ${attribution}`, terminal, indent);
  return terminal.dim(url ? `${indent}${url}\n${credit}` : credit);
}

function notesView(notes: readonly string[], terminal: Terminal): string {
  return notes.map((note) => terminal.yellow(wrap(note, terminal))).join("\n");
}

/** Prose is wrapped. Code and tables keep their lines, so that they can be copied. */
function markdownView(text: string, terminal: Terminal): string {
  let isCode = false;
  const lines = text.split("\n").map((line) => {
    if (/^\s*(```|~~~)/.test(line)) isCode = !isCode;
    if (isCode || /^\s*[|`]/.test(line) || /^( {4}|\t)\s*[^\s*\d-]/.test(line)) return line;
    const [lead = ""] = /^\s*(?:[*+>-] +|\d+\. +)?/.exec(line) ?? [];
    return wrap(line.slice(lead.length), terminal, lead);
  });
  return lines.join("\n");
}
