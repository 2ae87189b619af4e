/** Looks for scripts and launch actions wherever they stand in a PDF. PDFium shows only some of the places. */
import { decompress } from "../archives/decompress.ts";
import { joined } from "../content.ts";
import { Rejection } from "../errors.ts";
import type { Subject } from "../subject.ts";

const JAVASCRIPT = new RegExp(namePattern("JavaScript"));
const SCRIPT_KEY = new RegExp(namePattern("JS"));
const SCRIPT_STRING = new RegExp(`${namePattern("JS")}\\s{0,20}([(<])`, "g");
/** As the type of an action, or as an object that a type refers to. A page's text may well hold the word. */
const LAUNCH = new RegExp(
  `${namePattern("Launch")}(?<=(?:${namePattern("S")}|obj|[\\r\\n])[\\s\\0]{0,200}/[^/]{6,18})`,
);
const OBJECT_STREAM = new RegExp(namePattern("ObjStm"), "g");
const MAX_SCRIPT_CHARS = 100_000;

interface PdfActions {
  hasScript: boolean;
  hasLaunch: boolean;
  /** The scripts that are written out in place. */
  scripts: string[];
  /** Compressed streams of objects that could not be searched, as in an encrypted document. */
  unreadStreams: number;
}

export async function findActions(bytes: Buffer, file: Subject): Promise<PdfActions> {
  const found: PdfActions = { hasScript: false, hasLaunch: false, scripts: [], unreadStreams: 0 };
  let [hasType, hasKey] = [false, false];
  for await (const source of sources(bytes, file)) {
    if (source === null) {
      found.unreadStreams++;
      continue;
    }
    // Both, because many documents have an empty list named JavaScript, and three bytes turn up in any image.
    hasType ||= JAVASCRIPT.test(source);
    hasKey ||= SCRIPT_KEY.test(source);
    found.hasLaunch ||= LAUNCH.test(source);
    for (const script of scriptsIn(source)) found.scripts.push(script);
  }
  return { ...found, hasScript: hasType && hasKey };
}

/** The file itself, then each of its object streams. Null stands for one that cannot be read. */
async function* sources(bytes: Buffer, file: Subject): AsyncGenerator<string | null> {
  const source = bytes.toString("latin1");
  yield source;
  const marks = new RegExp(OBJECT_STREAM);
  for (let mark = marks.exec(source); mark; mark = marks.exec(source)) {
    const keyword = source.indexOf("stream", mark.index);
    const end = source.indexOf("endstream", keyword);
    if (keyword < 0 || end < 0) return;
    marks.lastIndex = end;
    const start = keyword + (source.startsWith("stream\r\n", keyword) ? 8 : 7);
    // One that is not compressed starts with an object's number, and has been searched with the file.
    if (/^\d+ \d+\s/.test(source.slice(start, start + 24))) continue;
    try {
      yield (await joined(file.report.budget.metered(decompress("zlib", bytes.subarray(start, end))))).toString(
        "latin1",
      );
    } catch (error) {
      if (error instanceof Rejection) throw error;
      yield null;
    }
  }
}

function* scriptsIn(source: string): Generator<string> {
  const keys = new RegExp(SCRIPT_STRING);
  for (let key = keys.exec(source); key; key = keys.exec(source)) {
    const rest = source.slice(keys.lastIndex, keys.lastIndex + MAX_SCRIPT_CHARS);
    const written = key[1] === "(" ? literalString(rest) : (/^[0-9a-f\s]*/i.exec(rest)?.[0] ?? "");
    keys.lastIndex += written.length;
    const text =
      key[1] === "(" ? unescaped(written) : Buffer.from(written.replace(/\s/g, ""), "hex").toString("latin1");
    yield text.replace(/^\xfe\xff|\0/g, "");
  }
}

/** Up to the bracket that closes it. Pairs of brackets may stand inside. */
function literalString(rest: string): string {
  let depth = 1;
  for (const { 0: token, index } of rest.matchAll(/\\.|[()]/gs)) {
    if (token === "(") depth++;
    if (token === ")" && --depth === 0) return rest.slice(0, index);
  }
  return rest;
}

function unescaped(written: string): string {
  const LETTERS: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\n": "", "\r": "" };
  return written.replace(/\\(?:([0-7]{1,3})|(.))/gs, (_, octal: string | undefined, other: string) =>
    octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (LETTERS[other] ?? other),
  );
}

/** Any letter of a name may be written as # and its code (ISO 32000, 7.3.5), which is an old way to hide one. */
function namePattern(name: string): string {
  const letters = [...name].map((letter) => {
    const code = letter.charCodeAt(0).toString(16);
    return `(?:${letter}|#${code}|#${code.toUpperCase()})`;
  });
  return `/${letters.join("")}(?![\\w#])`;
}
