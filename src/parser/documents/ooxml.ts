/** Office Open XML (ECMA-376): docx, xlsx and pptx, with or without macros. */

import { posix } from "node:path";
import type { ZipEntry } from "../archives/zip-index.ts";
import type { Content } from "../content.ts";
import { defang } from "../indicators.ts";
import type { Subject } from "../subject.ts";
import { messages } from "./messages.ts";
import { Package, type UnpackEntry } from "./package.ts";
import { reportFields } from "./word-fields.ts";
import { elementTexts, walkXml } from "./xml.ts";

/** Styles, themes, settings and the like. They have no text that a reader of the document would see. */
const LAYOUT =
  /^(\[Content_Types\]\.xml|docProps\/\w+\.xml|customXml\/itemProps\d+\.xml|(word|xl|ppt)\/(glossary\/.*\.xml|(theme|slideLayouts|slideMasters|notesMasters|handoutMasters|printerSettings|tables)\/\w+\.(xml|bin)|(styles\w*|settings|webSettings|fontTable|numbering|calcChain|presentation|\w+Props|tableStyles)\.xml))$/;

/** Parts with text beside the main one, and the section that each is shown under. */
const SIDE_TEXTS = /^(?:word|xl|ppt)\/(?:\w+\/)?(header|footer|footnotes|endnotes|comment|drawing|chart|data)\w*\.xml$/;

/** By the part that has them, then by id: "xl/workbook.xml", "rId4", "xl/worksheets/sheet1.xml". */
type Relationships = Map<string, Map<string, string>>;

export async function readPackage(entries: ZipEntry[], file: Subject, unpackEntry: UnpackEntry): Promise<void> {
  const parts = new Package(entries, file);
  const type = parts.has(/^word\//) ? "docx" : parts.has(/^xl\//) ? "xlsx" : "pptx";
  file.record.type = type;
  if (parts.has(/vbaProject\.bin$/i)) file.warn("macros_detected", messages.vba_macros());
  if (parts.has(/^xl\/macrosheets\//i)) file.warn("macros_detected", messages.excel4_macros());
  if (parts.has(/\/(embeddings|activeX)\//i)) file.warn("embedded_object", messages.embedded_objects_or_controls());

  const { relationships, links } = await readRelationships(parts, file);
  if (type === "docx") {
    for (const { content } of parts.take(/^word\/document\d*\.xml$/)) await readParagraphs(content, file, null);
  } else if (type === "pptx") {
    await readSlides(parts, relationships, file);
  } else {
    const { readWorkbook } = await import("./xlsx.ts");
    await readWorkbook(parts, relationships.get("xl/workbook.xml") ?? new Map(), file);
  }
  for (const { path, content } of parts.take(SIDE_TEXTS)) {
    await readParagraphs(content, file, SIDE_TEXTS.exec(path)?.[1] ?? null);
  }
  file.addText([...links].join("\n"), "links");
  for (const { content } of parts.take("docProps/core.xml")) {
    const core = await elementTexts(content);
    file.addFacts({
      title: core.get("title"),
      author: core.get("creator"),
      last_saved_by: core.get("lastModifiedBy"),
      created: core.get("created"),
      modified: core.get("modified"),
    });
  }
  await parts.finish(LAYOUT, unpackEntry);
}

async function readRelationships(
  parts: Package,
  file: Subject,
): Promise<{ relationships: Relationships; links: Set<string> }> {
  const relationships: Relationships = new Map();
  const links = new Set<string>();
  for (const { path, content } of parts.take(/\.rels$/)) {
    const owner = path.replace("_rels/", "").replace(/\.rels$/, "");
    const targets = new Map<string, string>();
    relationships.set(owner, targets);
    await walkXml(content, {
      open(name, { Id = "", Type = "", Target = "", TargetMode }): void {
        if (name !== "Relationship") return;
        if (TargetMode !== "External") {
          targets.set(Id, posix.resolve("/", posix.dirname(owner), Target).slice(1));
          return;
        }
        links.add(Target);
        // A hyperlink waits for a click. A template, an object or a picture is fetched when the document opens.
        const kind = posix.basename(Type);
        if (kind !== "hyperlink")
          file.warn("external_content", messages.outside_content({ kind, address: defang(Target) }));
      },
    });
  }
  return { relationships, links };
}

async function readSlides(parts: Package, relationships: Relationships, file: Subject): Promise<void> {
  const slides = parts.take(/^ppt\/slides\/[^/]+\.xml$/);
  file.addFacts({ slides: slides.length });
  for (const [index, { path, content }] of slides.entries()) {
    await readParagraphs(content, file, `slide ${index + 1}`);
    const notes = [...(relationships.get(path)?.values() ?? [])].find((target) => target.includes("/notesSlides/"));
    for (const part of parts.take(notes ?? "")) await readParagraphs(part.content, file, `notes of slide ${index + 1}`);
  }
}

/** Word and DrawingML name paragraphs, runs of text and table cells alike. A table's row becomes one line. */
async function readParagraphs(content: Content, file: Subject, section: string | null): Promise<void> {
  const open = { t: 0, instrText: 0, tc: 0, tabs: 0, Fallback: 0 };
  const isTracked = (name: string): name is keyof typeof open => Object.hasOwn(open, name);
  let line = "";
  let instructions = "";
  await walkXml(content, {
    open(name, { instr }): void {
      if (isTracked(name)) open[name]++;
      // A text box is stored twice, the second time as a fallback for older programs.
      else if (open.Fallback > 0) return;
      else if (name === "tab" && open.tabs === 0 && line !== "") line += "\t";
      else if (name === "br" || name === "cr") line += "\n";
      else if (name === "fldSimple") instructions += `\n${instr}\n`;
      else if (name === "fldChar") instructions += "\n";
    },
    text(text): void {
      if (open.Fallback > 0) return;
      if (open.instrText > 0) instructions += text;
      else if (open.t > 0 && !file.textIsCut) line += text;
    },
    close(name): void {
      if (isTracked(name)) open[name]--;
      if (name === "tc") line = `${line.trimEnd()}\t`;
      else if (name === "p" && open.tc > 0) line += " ";
      else if (name === "p" || name === "tr" || name === "comment") {
        file.addText(line, section);
        line = "";
      }
    },
  });
  file.addText(line, section);
  reportFields(instructions.split("\n"), file);
}
