// Any dash that a word processor puts in, or a space or underscore; "CVE" itself and a page's URL are optional.
const TYPED_ID = /^(?:https?:\/\/\S*?(?=cve.\d{4}.\d+\/?$))?(?:cve[\s\p{Pd}−_:]*)?(\d{4})[\s\p{Pd}−_]+(\d{4,19})\/?$/iu;
const CANONICAL_ID = /^CVE-(\d{4})-(\d{4}|[1-9]\d{4,7})$/;

const FIRST_YEAR = 1999;
const IDS_A_YEAR = 1e8;

/** Every `keyOf` is below this. */
export const KEY_LIMIT = 2 ** 34;

/** The id as it is properly written, from whatever form was typed or pasted. */
export function parseCveId(typed: string): string | undefined {
  if (CANONICAL_ID.test(typed)) return typed;
  if (typed.length > 200) return undefined;
  const bare = typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");
  const [, year, number] = TYPED_ID.exec(bare) ?? [];
  return year && number && `CVE-${year}-${number.replace(/^0+(?=\d{4})/, "")}`;
}

/** An integer that orders ids by year and number, and is the mirror's primary key. Undefined if none can be made. */
export function keyOf(id: string): number | undefined {
  const [, year, number] = CANONICAL_ID.exec(id) ?? [];
  const key = (Number(year) - FIRST_YEAR) * IDS_A_YEAR + Number(number);
  return key >= 0 && key < KEY_LIMIT ? key : undefined;
}

/** The inverse of `keyOf`. */
export function idOf(key: number): string {
  return `CVE-${FIRST_YEAR + Math.floor(key / IDS_A_YEAR)}-${String(key % IDS_A_YEAR).padStart(4, "0")}`;
}
