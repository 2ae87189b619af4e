import { unescape as decodePercents } from "node:querystring";
import { decodeHTML } from "entities/decode";

const MAX_LAYERS = 6;

/** The text as written, and again after each layer of escapes is taken off. Broken escapes stay as they are. */
export function unescapedLayers(text: string): string[] {
  const layers = [text];
  for (let current = text; layers.length <= MAX_LAYERS; ) {
    const next = unescapeOnce(current);
    if (next === current) break;
    layers.push(next);
    current = next;
  }
  return layers;
}

function unescapeOnce(text: string): string {
  const plain = text
    .replace(/(?:%u|\\u)([0-9a-f]{4})|\\x([0-9a-f]{2})/gi, (_, wide?: string, narrow?: string) =>
      String.fromCharCode(Number.parseInt(wide ?? narrow ?? "", 16)),
    )
    // Overlong UTF-8, which some servers still read as the ASCII character.
    .replace(/%c([01])%([89ab][0-9a-f])/gi, (_, high: string, low: string) =>
      String.fromCharCode((Number(high) << 6) | (Number.parseInt(low, 16) & 0x3f)),
    )
    .replace(/(?:%[0-9a-f]{2})+/gi, (run) => decodePercents(run))
    // A name needs its semicolon, or the "&lt" of "&ltype=1" would count.
    .replace(/&#x?[0-9a-f]+;?|&[a-z]+;/gi, (entity) => decodeHTML(entity));
  return plain.normalize("NFKC");
}
