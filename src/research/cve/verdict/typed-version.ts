import { readPackageVersion } from "../../../versions/product-package.ts";
import { type Release, readRelease } from "../../../versions/product-release.ts";
import type { Spelling } from "../../../versions/product-spellings.ts";
import { type Range, releasesOf } from "../record/range.ts";

export interface TypedVersion {
  /** Without an edition or a distribution's revision. */
  text: string;
  /** Undefined if it is not one version. */
  release: Release | undefined;
  /** The "esr" of 140.8.0esr. */
  edition: string | undefined;
  isPackage: boolean;
}

const EDITION = /(?<=\d)[ ._-]?\(?(esr|lts|ee|ce|fips|ndcpp)\)?$/i;
/** "1.0-2.0" or "2.4.1-2.4.9", but not NetScaler's 13.1-48.47, which its own ranges tell apart. */
const HYPHENATED_RANGE = /^(\d+(?:\.\d+)+)-(\d+(?:\.\d+)+)$/;
/** "1.2-to-1.4", "1.2+", or a word such as "before-2.0" that passes for a prefix. */
const RANGE_WORDS = /(?<![a-z])(?:to|through|before|after|below|above|and|or|latest)(?![a-z])|\.\./i;

/** `ranges` are all of the product's, which show how its vendor writes versions. */
export function readTypedVersion(typed: string, ranges: readonly Range[], spelling: Spelling): TypedVersion {
  const written = typed.trim().replace(/\s+/g, " ");
  const isListed = ranges.some(({ limits }) =>
    [limits?.start, limits?.end].some((limit) => limit?.written.toLowerCase() === written.toLowerCase()),
  );
  if (isListed) return { text: written, release: readRelease(written, spelling), edition: undefined, isPackage: false };

  const edition = EDITION.exec(written)?.[1]?.toLowerCase();
  const whole = written.replace(EDITION, "");
  const named = ranges.flatMap(releasesOf);
  const isVendors = isWrittenByVendor(readRelease(whole, spelling), named, spelling);
  const [, from, to] = HYPHENATED_RANGE.exec(whole) ?? [];
  const isRange = RANGE_WORDS.test(whole) || (!isVendors && !!from && !!to && looksLikeRange(from, to));
  const packaged = isRange ? undefined : readPackageVersion(whole);
  const isPackage = !!packaged && (packaged.plainRevision === undefined ? !isPackagedItself(named) : !isVendors);
  const text = isPackage ? packaged.upstream : whole;
  return { text, release: isRange ? undefined : readRelease(text, spelling), edition, isPackage };
}

/** Whether the product's own versions go on as this one does after its numbers, with "-48" or with "R18". */
function isWrittenByVendor(release: Release | undefined, named: readonly Release[], spelling: Spelling): boolean {
  if (!release || !/^-r?\d/.test(release.rest)) return false;
  const isLettered = release.rest.startsWith("-r");
  const isNear = ({ numbers }: Release): boolean => numbers[0] === release.numbers[0];
  const near = named.some(isNear) ? named.filter(isNear) : named;
  const isAlike = ({ rest, numbers }: Release): boolean =>
    isLettered ? /^[-_.]?r\d/.test(rest) : /^[-(]\d/.test(rest) || numbers.length > release.numbers.length;
  // Old records also list a few distributions' packages, so it takes more than a stray one.
  return spelling.rewrites.length > 0 || near.filter(isAlike).length * 10 > near.length;
}

function looksLikeRange(from: string, to: string): boolean {
  const [start, end] = [from.split(".").map(Number), to.split(".").map(Number)];
  const majors = (end[0] ?? 0) - (start[0] ?? 0);
  return start.length === end.length && majors >= 0 && majors <= 2;
}

/** A distribution's own programs, such as Ubuntu's apport, have no other versions than their packages'. */
function isPackagedItself(named: readonly Release[]): boolean {
  const isPackaged = ({ prefix, text }: Release): boolean => {
    const packaged = readPackageVersion(prefix + text);
    return !!packaged && packaged.plainRevision === undefined;
  };
  return named.filter(isPackaged).length * 2 > named.length;
}
