const ALPHABET = "abcdefghijklmnopqrstuvwxyz234567";

/** RFC 4648, lower case and unpadded. Characters outside the alphabet are skipped. */
export function decodeBase32(text: string): Buffer {
  const bytes: number[] = [];
  let pending = 0;
  let bits = 0;
  for (const character of text) {
    const value = ALPHABET.indexOf(character);
    if (value < 0) continue;
    pending = ((pending << 5) | value) & 0xfff;
    bits += 5;
    if (bits < 8) continue;
    bits -= 8;
    bytes.push((pending >> bits) & 0xff);
  }
  return Buffer.from(bytes);
}
