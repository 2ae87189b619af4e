import { stripVTControlCharacters } from "node:util";
import { Unreadable } from "../core/data-file.ts";
import type { Message } from "../core/message.ts";
import { Failure, invalidInput } from "../core/problem.ts";
import { withPlainLines } from "../core/unicode-text.ts";
import type { Format } from "./formats.ts";
import { messages } from "./messages.ts";
import { anyJson } from "./readers/any-json.ts";
import { anyTable } from "./readers/any-table.ts";
import { embeddedIn } from "./readers/embedded.ts";
import { grypeJson } from "./readers/grype-json.ts";
import { grypeTable } from "./readers/grype-table.ts";
import { isHtml, textOfHtml } from "./readers/html.ts";
import { jsonIn } from "./readers/json.ts";
import { isCutMail, isMail, isText, parseMail } from "./readers/mail.ts";
import { nessusCsv } from "./readers/nessus-csv.ts";
import { nessusXml } from "./readers/nessus-xml.ts";
import { openvasCsv } from "./readers/openvas-csv.ts";
import { openvasXml } from "./readers/openvas-xml.ts";
import { qualysCsv } from "./readers/qualys-csv.ts";
import { qualysXml } from "./readers/qualys-xml.ts";
import type { Reader } from "./readers/reader.ts";
import { sarif } from "./readers/sarif.ts";
import { tableIn } from "./readers/table.ts";
import { plainText } from "./readers/text.ts";
import { trivyJson } from "./readers/trivy-json.ts";
import { trivyTable } from "./readers/trivy-table.ts";
import { xmlIn } from "./readers/xml.ts";
import { type NamedList, Tally } from "./tally.ts";

const JSON_READERS = [trivyJson, grypeJson, sarif, anyJson];
const XML_READERS = [nessusXml, openvasXml, qualysXml];
const CONSOLE_READERS = [trivyTable, grypeTable];
const TABLE_READERS = [nessusCsv, openvasCsv, qualysCsv, anyTable];

/** Of mails that are attached to mails. */
const MAX_MAIL_DEPTH = 3;
const MAX_QUOTED_REPORTS = 20;
/** What a CI log or a quoting mail puts before each line of a scanner's table. */
const LINE_PREFIX = /^(?:(?:[^\t\n]{1,80}\t){0,2}\[?\d{4}-\d\d-\d\dT[\d:.]{8,18}Z\]? |(?:> ?){1,5})/gm;

/** One text, or those of the files in an upload, with what is already known to be missing from them. */
export interface Input {
  texts: readonly string[];
  gaps?: readonly Message[];
}

/** The ids that an input names, with their assets. Throws `invalid_input` if it names none, or cannot be read whole. */
export async function readList({ texts, gaps = [] }: Input): Promise<NamedList> {
  if (!texts.every(isText)) throw invalidInput(messages.not_text());
  const tally = new Tally();
  for (const gap of gaps) tally.note(gap);
  const formats: Format[] = [];
  for (const text of texts) formats.push(await read(withPlainLines(text), tally, 0));
  return tally.finish(formats.find((format) => format !== "text") ?? "text");
}

async function read(text: string, tally: Tally, depth: number): Promise<Format> {
  try {
    if (isMail(text)) return await readMail(text, tally, depth);
    if (!isHtml(text)) return readDocument(text, tally) ?? readWords(text, tally);
    readWords(textOfHtml(text), tally);
    return "html";
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw invalidInput(messages.damaged({ line: error.line, cause: error.explanation }));
  }
}

/** Undefined, with nothing read, if the text is neither JSON nor a scanner's XML. */
function readDocument(text: string, tally: Tally): Format | undefined {
  const [ofJson] = jsonIn(text)?.map((json) => readWith(JSON_READERS, json, tally)) ?? [];
  const format = ofJson ?? readWith(XML_READERS, xmlIn(text), tally);
  if (format) tally.noteMentions(text);
  return format;
}

function readWords(given: string, tally: Tally): Format {
  const text = (given.includes("\x1b") ? stripVTControlCharacters(given) : given).replaceAll("\u00a0", " ");
  const ofTable =
    readWith(CONSOLE_READERS, text.replace(LINE_PREFIX, ""), tally) ?? readWith(TABLE_READERS, tableIn(text), tally);
  if (ofTable) tally.noteMentions(text);
  const format = ofTable ?? readEmbedded(text, tally);
  if (!format) plainText.read(text, tally);
  return format ?? plainText.format;
}

/** People quote a piece of a report, so one that is damaged is no error here: all of the text is then read as words. */
function readEmbedded(text: string, tally: Tally, readSoFar = 0): Format | undefined {
  const embedded = readSoFar < MAX_QUOTED_REPORTS ? embeddedIn(text) : undefined;
  if (!embedded) return undefined;
  try {
    const format = readDocument(embedded.document, tally);
    if (format && !readEmbedded(embedded.around, tally, readSoFar + 1)) plainText.read(embedded.around, tally);
    return format;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    tally.note(messages.quoted_report_damaged({ cause: error.explanation }));
    return undefined;
  }
}

function readWith<Document>(
  readers: readonly Reader<Document>[],
  document: Document | undefined,
  tally: Tally,
): Format | undefined {
  if (document === undefined) return undefined;
  const reader = readers.find(({ recognises }) => recognises(document));
  reader?.read(document, tally);
  return reader?.format;
}

async function readMail(raw: string, tally: Tally, depth: number): Promise<Format> {
  const { text, attachments } = await parseMail(raw);
  if (isCutMail(raw)) tally.note(messages.mail_cut());
  readWords(text, tally);
  for (const { name, text: attached } of attachments) {
    if (attached === null || depth >= MAX_MAIL_DEPTH) tally.note(messages.attachment_not_read({ name }));
    else {
      const format = await read(attached, tally, depth + 1).catch((error: unknown) => {
        throw error instanceof Failure
          ? invalidInput(messages.attachment_damaged({ name, cause: error.explanation }), error.rule)
          : error;
      });
      tally.note(messages.attachment_read({ name, format }));
    }
  }
  return "mail";
}
