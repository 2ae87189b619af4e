/**
 * The text of a file that a person saved, with "\n" line ends. Editors and shells on Windows write byte order marks,
 * UTF-16 (PowerShell's `>`) and legacy code pages; none of them should change what the file says.
 */
export function decodeSavedText(bytes: Uint8Array): string {
  return decode(bytes)
    .replace(/^\ufeff+/, "")
    .replace(/\r\n?/g, "\n");
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decodeWindows1252(bytes);
  }
}

const WINDOWS_1252_FROM_0X80 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Node 20's TextDecoder reads this encoding as Latin-1, which loses the euro sign and curly quotes. */
export function decodeWindows1252(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252_FROM_0X80.charAt(character.charCodeAt(0) - 0x80));
}
