/** Encodings from before Unicode. Node's own TextDecoder will not do: on Node 20 it reads windows-1252 as Latin-1. */
import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import iconv from "iconv-lite";

const WESTERN = "windows-1252";
const SAMPLE_BYTES = 256 * 1024;

/** How far chardet's confidence in another Latin code page must lead, as the Western one is much the commonest. */
const LATIN_LEAD = 10;

/** With fewer accented words, chardet takes Spanish for Polish. */
const MIN_WORDS_FOR_STATISTICS = 20;
/** Letters of other Latin code pages, which the Western one would show as a symbol or an Icelandic letter in a word. */
const NOT_WESTERN = /[a-z][\x9a\x9c-\x9f\xa5\xb1\xb3\xb6\xb9\xbc\xbe\xbf\xf0\xfd\xfe]/i;

const LATIN = /^(ISO-8859-[129]|windows-125[0247])$/;

const CODE_PAGE_NAMES: Record<number, string> = {
  10000: "macintosh",
  20866: "koi8-r",
  21866: "koi8-u",
  50220: "cp932",
  51932: "euc-jp",
  51949: "cp949",
  54936: "gb18030",
  65001: "utf-8",
};

/** The code pages of zip names, each with what a name in its script is made of and a run that only such a name has. */
const NAME_CODE_PAGES: { encoding: string; alphabet: RegExp; run: RegExp }[] = [
  { encoding: "cp866", alphabet: /^[ -~Ѐ-џ№]*$/, run: /(?<![a-zа-я])[а-яё]{3}/i },
  { encoding: "cp932", alphabet: /^[ -~\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]*$/, run: /[\u3041-\u9fff]{2}/ },
  { encoding: "gbk", alphabet: /^[ -~\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e]*$/, run: /[\u4e00-\u9fff]{2}/ },
];

export function decodeLegacyText(bytes: Buffer): { text: string; encoding: string } {
  const encoding = guessEncoding(bytes);
  return { text: iconv.decode(bytes, encoding), encoding };
}

/** The encoding of a Windows code page's number; the Western one where it is not known. */
export function codePage(number: number | undefined): string {
  const isIso = number !== undefined && number > 28591 && number <= 28606;
  const name = isIso ? `iso-8859-${number - 28590}` : (CODE_PAGE_NAMES[number ?? 0] ?? `cp${number}`);
  return iconv.encodingExists(name) ? name : WESTERN;
}

export function decodeCodePage(bytes: Uint8Array, number?: number): string {
  return iconv.decode(Buffer.from(bytes), codePage(number));
}

/** A zip does not say which code page its names are in, so all of them are judged together. */
export function guessNameDecoder(names: Uint8Array[]): (name: Uint8Array) => string {
  const sample = Buffer.concat(names.filter((name) => !isUtf8(name)).flatMap((name) => [name, Buffer.from("/")]));
  const fitting = NAME_CODE_PAGES.find(({ encoding, alphabet, run }) => {
    const text = iconv.decode(sample, encoding);
    return alphabet.test(text) && run.test(text);
  });
  return (name) => iconv.decode(Buffer.from(name), isUtf8(name) ? "utf-8" : (fitting?.encoding ?? "cp437"));
}

function guessEncoding(bytes: Buffer): string {
  const sample = sampleBeyondAscii(bytes);
  // Western languages have their accents singly among plain letters; other scripts have whole words of high bytes.
  const words = sample.match(/[@-~\x80-\xff]+/g)?.filter((word) => /[\x80-\xff]/.test(word)) ?? [];
  const isLatin = words.filter((word) => /[\x80-\xff]{3}/.test(word)).length <= words.length / 5;
  const guesses = analyse(Buffer.from(isLatin ? sample : words.join(" "), "latin1")).filter(
    ({ name }) => iconv.encodingExists(name) && !name.startsWith("UTF"),
  );
  const best = guesses.find(({ name }) => (isLatin ? LATIN.test(name) || name === "Shift_JIS" : !LATIN.test(name)));
  if (!best) return WESTERN;
  const isTooLittle = words.length < MIN_WORDS_FOR_STATISTICS && !words.some((word) => NOT_WESTERN.test(word));
  if (isTooLittle && LATIN.test(best.name)) return WESTERN;
  const western = guesses.find(({ name }) => name === WESTERN || name === "ISO-8859-1")?.confidence ?? 0;
  return isLatin && best.confidence <= western + LATIN_LEAD ? WESTERN : best.name.toLowerCase();
}

/** Only the stretches around high bytes: a log's timestamps and paths would drown them. */
function sampleBeyondAscii(bytes: Buffer): string {
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const text = bytes.toString("latin1", Math.max(0, first - 200), first + SAMPLE_BYTES);
  return (text.match(/[^\n]{1,400}/g) ?? []).filter((line) => /[\x80-\xff]/.test(line)).join("\n");
}
