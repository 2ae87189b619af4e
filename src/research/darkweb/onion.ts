import { createHash } from "node:crypto";
import { decodeBase32 } from "../../core/base32.ts";

const V3_HOST = /(?:^|\.)([a-z2-7]{56})\.onion$/;
const KEY_BYTES = 32;
const VERSION = Buffer.from([3]);
const MAX_URL_CHARS = 1000;

/** The URL, if it is that of a web page at a current onion address with a sound checksum (Tor rend-spec-v3, section 6). */
export function parseOnionUrl(text: string): URL | undefined {
  const url = text.length <= MAX_URL_CHARS ? URL.parse(/^https?:/i.test(text) ? text : `http://${text}`) : null;
  const label = url && V3_HOST.exec(url.hostname)?.[1];
  if (!label || url.username || url.password) return undefined;
  const bytes = decodeBase32(label);
  const key = bytes.subarray(0, KEY_BYTES);
  const checksum = createHash("sha3-256").update(".onion checksum").update(key).update(VERSION).digest();
  return bytes.equals(Buffer.concat([key, checksum.subarray(0, 2), VERSION])) ? url : undefined;
}
