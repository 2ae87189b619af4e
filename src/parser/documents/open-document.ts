/** OpenDocument (ISO/IEC 26300): text, spreadsheets, presentations and drawings. */

import type { ZipEntry } from "../archives/zip-index.ts";
import { type Content, joined } from "../content.ts";
import type { Subject } from "../subject.ts";
import { messages } from "./messages.ts";
import { Package, type UnpackEntry } from "./package.ts";
import { elementTexts, walkXml } from "./xml.ts";

const TYPES: Record<string, string> = { spreadsheet: "ods", presentation: "odp", graphics: "odg" };
const LAYOUT = /^(settings\.xml|manifest\.rdf|layout-cache|Configurations2\/accelerator\/current\.xml)$/;

export async function readPackage(entries: ZipEntry[], file: Subject, unpackEntry: UnpackEntry): Promise<void> {
  const parts = new Package(entries, file);
  for (const { content } of parts.take("mimetype")) {
    const mediaType = (await joined(content)).toString("latin1", 0, 100);
    file.record.type = TYPES[/spreadsheet|presentation|graphics/.exec(mediaType)?.[0] ?? ""] ?? "odt";
  }
  if (parts.has(/^(Basic|Scripts)\/.+\/(?!script-l[bc]\.xml)/)) file.warn("macros_detected", messages.macros());
  if (parts.has(/^Object \d+/)) file.warn("embedded_object", messages.embedded_objects());
  if (await isEncrypted(parts)) {
    file.skipEncrypted(messages.open_document_encrypted());
    return;
  }
  for (const { content } of parts.take("content.xml")) await readParagraphs(content, file, null);
  for (const { content } of parts.take("styles.xml")) await readParagraphs(content, file, "headers and footers");
  for (const { content } of parts.take("meta.xml")) {
    const meta = await elementTexts(content);
    file.addFacts({
      title: meta.get("title"),
      author: meta.get("initial-creator"),
      last_saved_by: meta.get("creator"),
      created: meta.get("creation-date"),
      modified: meta.get("date"),
    });
  }
  await parts.finish(LAYOUT, unpackEntry);
}

async function isEncrypted(parts: Package): Promise<boolean> {
  let encrypted = false;
  for (const { content } of parts.take("META-INF/manifest.xml")) {
    await walkXml(content, { open: (name) => (encrypted ||= name === "encryption-data") });
  }
  return encrypted;
}

/** A paragraph becomes a line, and so does a table's row. */
async function readParagraphs(content: Content, file: Subject, section: string | null): Promise<void> {
  const links = new Set<string>();
  let [paragraphs, cells] = [0, 0];
  let line = "";
  await walkXml(content, {
    open(name, { href }): void {
      if (href && /^[a-z][a-z0-9+.-]{1,30}:/i.test(href)) links.add(href);
      if (name === "p" || name === "h") paragraphs++;
      else if (name === "table-cell") cells++;
      else if (name === "s" || name === "note-body") line += " ";
      else if (name === "tab") line += "\t";
      else if (name === "line-break") line += "\n";
    },
    text: (text) => (line += paragraphs > 0 && !file.textIsCut ? text : ""),
    close(name): void {
      const endsParagraph = name === "p" || name === "h";
      if (endsParagraph) paragraphs--;
      if (name === "table-cell") {
        cells--;
        line = `${line.trimEnd()}\t`;
      } else if (endsParagraph && cells > 0) {
        line += " ";
      } else if (endsParagraph || name === "table-row") {
        file.addText(line, section);
        line = "";
      }
    },
  });
  file.addText([...links].join("\n"), "links");
}
