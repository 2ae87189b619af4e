import { parseProductVersion } from "../../../versions/product.ts";
import type { Bounds } from "../schema.ts";
import { compare, SERIES } from "./bounds.ts";

const VERSION = String.raw`(v?\d[\w.+*\-()]*)`;

const FORMS: [pattern: string, toBounds: (first: string, second: string) => Bounds][] = [
  [`(?:<|before|prior to|earlier than|below|less than) ?${VERSION}`, (below) => ({ below })],
  [`(?:<=|≤|up to and including|through) ?${VERSION}`, (at_most) => ({ at_most })],
  [`${VERSION} (?:and|or) (?:earlier|prior|below|before|older|lower)(?: versions)?`, (at_most) => ({ at_most })],
  [`(?:>=|≥|from) ?${VERSION}`, (at_least) => ({ at_least })],
  [`${VERSION} (?:and|or) (?:later|above|newer|higher)(?: versions)?`, (at_least) => ({ at_least })],
  [`(?:>|after) ?${VERSION}`, (above) => ({ above })],
  [`(?:>=|≥) ?${VERSION},? ?(?:and )?< ?${VERSION}`, (at_least, below) => ({ at_least, below })],
  [`(?:>=|≥) ?${VERSION},? ?(?:and )?(?:<=|≤) ?${VERSION}`, (at_least, at_most) => ({ at_least, at_most })],
  [`> ?${VERSION},? ?(?:and )?< ?${VERSION}`, (above, below) => ({ above, below })],
  [`> ?${VERSION},? ?(?:and )?(?:<=|≤) ?${VERSION}`, (above, at_most) => ({ above, at_most })],
  [`(?:from )?${VERSION} (?:before|prior to) ${VERSION}`, (at_least, below) => ({ at_least, below })],
  [`(?:from )?${VERSION} (?:to|through|-) ${VERSION}`, (at_least, at_most) => ({ at_least, at_most })],
  [`==? ?${VERSION}`, (exactly) => ({ exactly })],
];

const PATTERNS = FORMS.map(
  ([pattern, toBounds]) => [new RegExp(`^(?:(?:all )?versions? )?${pattern}$`, "i"), toBounds] as const,
);

/** "4.0.0-4.0.11", but not a build such as "3.10.0-1160.2.1". */
const HYPHENATED_RANGE = /^(\d+(?:\.\d+){2,})-(\d\d?(?:\.\d+){2,})$/;

/** Reads what an issuer wrote in a version field: one version, or a range such as "< 5.33.0". Null for anything else. */
export function parseWrittenRange(written: string): Bounds | null {
  const text = written.trim().replace(/\s+/g, " ");
  if (/^(\*|all|all versions)$/i.test(text)) return {};
  const [, at_least, at_most] = HYPHENATED_RANGE.exec(text) ?? [];
  if (at_least && at_most && (compare(at_least, at_most) ?? 1) <= 0) return { at_least, at_most };
  // "1.0-1.5" may be a range or a version with a revision.
  if (/^\d+(\.\d+)+-\d+(\.\d+)+$/.test(text)) return null;
  if (parseProductVersion(text)) {
    return SERIES.test(text) ? { at_least: text.replace(SERIES, ""), at_most: text } : { exactly: text };
  }
  for (const [pattern, toBounds] of PATTERNS) {
    const [, first, second = ""] = pattern.exec(text) ?? [];
    if (first) return toBounds(first, second);
  }
  return null;
}
