import { normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeBuffer } from "encoding-sniffer";
import { likelyEncoding } from "../../../core/saved-text.ts";
import type { PageKind } from "../media-type.ts";

const CHARSET = /charset\s*=\s*["']?\s*([\w:.-]+)/i;

/** In the order of the HTML standard: byte order mark, header, the document's own word, and then a guess. */
export function decodePage(bytes: Uint8Array, kind: PageKind, contentType: string): string {
  const label = normalizeEncoding(CHARSET.exec(contentType)?.[1] ?? "") ?? undefined;
  return decodeBuffer(Buffer.from(bytes), {
    transportLayerEncodingLabel: label,
    defaultEncoding: label ?? likelyEncoding(bytes),
    // In these a meta tag is only text, so there is nothing to read past a byte order mark.
    ...((kind === "text" || kind === "json") && { maxBytes: 3 }),
  });
}
