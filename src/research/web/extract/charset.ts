import { decodeWindows1252 } from "../../../core/saved-text.ts";
import type { PageKind } from "../media-type.ts";

const PRESCAN_BYTES = 1024;
const CHARSET = /charset\s*=\s*["']?\s*([\w:.-]+)/i;

/** In the order of the HTML standard: byte order mark, header, the document's own word, and then a guess. */
export function decodePage(bytes: Uint8Array, kind: PageKind, contentType: string): string {
  const encoding = byteOrderMark(bytes) ?? knownEncoding(CHARSET.exec(contentType)?.[1]) ?? declared(bytes, kind);
  if (encoding === "windows-1252") return decodeWindows1252(bytes);
  if (encoding !== undefined) return new TextDecoder(encoding).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decodeWindows1252(bytes);
  }
}

function byteOrderMark([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return first === 0xff && second === 0xfe ? "utf-16le" : undefined;
}

function declared(bytes: Uint8Array, kind: PageKind): string | undefined {
  if (kind === "text" || kind === "json") return undefined;
  const head = decodeWindows1252(bytes.subarray(0, PRESCAN_BYTES)).replace(/<!--.*?(?:-->|$)/gs, "");
  const metas = kind === "xml" ? [] : (head.match(/<meta\s[^>]*/gi) ?? []);
  const labels = metas
    .filter((meta) => /http-equiv\s*=\s*["']?content-type/i.test(meta) || !/\scontent\s*=/i.test(meta))
    .map((meta) => CHARSET.exec(meta)?.[1]);
  labels.push(/^<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)/.exec(head)?.[1]);
  const encoding = labels.map(knownEncoding).find(Boolean);
  // The declaration was just read one byte a character, so it cannot be in UTF-16.
  return encoding?.startsWith("utf-16") ? "utf-8" : encoding;
}

/** The standard name for a label: "latin1" and "ascii" are windows-1252. */
function knownEncoding(label: string | undefined): string | undefined {
  if (label === undefined) return undefined;
  try {
    return new TextDecoder(label.replace(/^x-user-defined$/i, "windows-1252")).encoding;
  } catch {
    return undefined;
  }
}
