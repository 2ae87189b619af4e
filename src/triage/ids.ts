import { cveIn, type FoundId, findAdvisoryIds } from "../research/advisories/records/id.ts";
import { parseCveId } from "../research/cve/id.ts";

/** A CVE id, or what was meant to be one. Up to three characters may part its pieces: "CVE - 2024 - 3094". */
const CVE = /cve[-_: \t]{0,3}\d{4}[-_ \t]{1,3}\d(?:(?!cve)[\da-z]){0,20}|cve-\d{1,20}(?:-[\da-z]{0,20})?/gi;

/** Notices that OSV does not carry. They are found all the same, to be listed as unknown. */
const OTHER_NOTICE = /\b(?:elsa|alas2?|alas2023|vmsa|gms)-\d{4}-\d{3,5}\b/gi;

/** "CVE-2024-1234/1235", "…, -1235" and "…, 1235 and 1236". What goes on as a date, path or version is not one. */
const RUN = /( ?\/ ?-?|(?:,? (?:and|y|&)|,) ?-?)(?:(\d{4})-)?(\d{4,7})(?![\da-z]|[-.]\d|\/[a-z]|\/\d{1,3}\b)/iy;
/** After a bare comma, only a number this close to the id's own is another id, and not a port or a count. */
const MAX_RUN_STEP = 500;

/** The ids in a field or a line, each once. */
export function idsIn(text: string | null | undefined): string[] {
  if (!text) return [];
  // Most fields of a large export are just this.
  if (/^CVE-20\d\d-[1-9]\d{3,6}$/.test(text)) return [text];
  return [...new Set(Array.from(findIds(withPlainIds(text)), ({ id }) => id))];
}

/** For a field that holds nothing but an id. One of a kind that is not known here is kept, to be listed as such. */
export function idsOrItself(field: string): string[] {
  const ids = idsIn(field);
  return ids.length > 0 || field.trim() === "" ? ids : [field.trim()];
}

export function isCve(id: string): boolean {
  return /^CVE-(?:1999|2[01]\d\d)-\d{4,}$/.test(id);
}

/** Undoes what word processors, URLs and line wrapping do to an id. Not NFKC, which makes a footnote's ¹ a digit. */
export function withPlainIds(text: string): string {
  return text
    .replace(/\p{Cf}|=\n/gu, "")
    .replace(/(?!-)\p{Pd}|−|%2d|[%=]e2[%=]80[%=]9[0-4]/giu, "-")
    .replace(/(?! )\p{Zs}|(?<=cve(?:%20\d{4})?)%20/giu, " ")
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/(cve-(?:\d{4}-)?) {0,3}\n[> \t]{0,20}(?=\d{4})/gi, "$1");
}

/**
 * The ids in a text that `withPlainIds` gave, as they are properly written, with their places. A malformed CVE id
 * stays as it was typed. DEBIAN-CVE-2024-6387 and its like are the CVE that they are named after.
 */
export function* findIds(text: string): Generator<FoundId> {
  for (const { 0: typed, index: start } of text.matchAll(CVE)) {
    const found = { id: cveId(typed), start, end: start + typed.length };
    if (isCve(found.id)) yield* [found, ...runAfter(found, text)];
    // "CVE 2024 5 hosts" is a sentence, and no attempt at an id.
    else if (!/\s/.test(typed)) yield found;
  }
  yield* findAdvisoryIds(text).filter(({ id }) => !cveIn(id));
  for (const { 0: typed, index: start } of text.matchAll(OTHER_NOTICE))
    yield { id: typed.toUpperCase(), start, end: start + typed.length };
}

/** A word may be run into an id, but a stray letter in its number is a slip. */
function cveId(typed: string): string {
  return parseCveId(typed.replace(/(?<=\d{4})(?!x+$)[a-z]{2,}$/i, "")) ?? typed.toUpperCase();
}

function* runAfter(first: FoundId, text: string): Generator<FoundId> {
  for (let last = first; ; ) {
    RUN.lastIndex = last.end;
    const [typed, joiner = "", ownYear, number = ""] = RUN.exec(text) ?? [];
    if (typed === undefined) return;
    const [, year, lastNumber = ""] = last.id.split("-");
    const place = { start: last.end, end: last.end + typed.length };
    const isAlike = number.length === lastNumber.length;
    const isMarked = joiner.includes("/");
    const isSure = ownYear
      ? isMarked
      : joiner.endsWith("-") ||
        (isAlike && (isMarked || Math.abs(Number(number) - Number(lastNumber)) <= MAX_RUN_STEP));
    if (!isSure) {
      if (isMarked) yield { id: `${last.id}/${number}`, ...place };
      return;
    }
    last = { id: cveId(`CVE-${ownYear ?? year}-${number}`), ...place };
    yield last;
  }
}
