import type { Details } from "./listing.ts";
import type { DistributionRating } from "./schema.ts";

/** The words of Debian, Ubuntu and the Red Hat family, from the least pressing to the most. */
const ASCENDING = ["unimportant", "negligible", "low", "medium", "moderate", "high", "important", "critical"];

/** Debian's "end-of-life" rates nothing, but is the most that can be said of a package that will get no fix. */
const WORDS = new Set(["end-of-life", ...ASCENDING]);

/** A distribution's word, or undefined for what is none, such as Debian's "not yet assigned". */
export function ratingWord(text: string | undefined): string | undefined {
  // Debian marks with asterisks an urgency that it took from NVD.
  const word = text?.toLowerCase().replaceAll("*", "").trim();
  return word !== undefined && WORDS.has(word) ? word : undefined;
}

/** The most pressing rating that these records give to any of these releases. */
export function ratingAmong(
  records: readonly Pick<Details, "ratings">[],
  releases: readonly (string | undefined)[],
): DistributionRating | null {
  const [highest] = records
    .flatMap(({ ratings }) => ratings ?? [])
    .filter(({ release }) => releases.includes(release))
    .sort((a, b) => ASCENDING.indexOf(b.rating) - ASCENDING.indexOf(a.rating));
  return highest ? { distribution: highest.distribution, rating: highest.rating } : null;
}
