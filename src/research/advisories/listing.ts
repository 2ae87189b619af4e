import type { Score, Severity } from "../../core/score.ts";

/** What one OSV record says about one package, reduced to what a query needs. Mirrors store it as JSON. */
export interface Listing {
  name: string;
  branches: Branch[];
  /** Read only for a listing that matches. */
  details(): Details;
}

/** One `affected` entry. A record repeats a package for each maintained line, or each release of a distribution. */
export interface Branch {
  release?: string;
  intervals: Interval[];
  /** The versions that the record lists and that no interval holds. */
  versions: string[];
  /** Set where the entry gives commits alone, or no versions at all. */
  opaque?: true;
}

/** At most one of the three ends is set; with none, no later version is known to be clear. */
export interface Interval {
  /** Absent from the first version on. */
  introduced?: string;
  fixed?: string;
  last_affected?: string;
  limit?: string;
  /** Set where the record asks for SemVer's order, whatever the ecosystem's own. */
  semver?: true;
}

export interface Details {
  id: string;
  aliases: string[];
  /** Its id and aliases that are CVEs, and the CVEs that a distribution's notice derives from. */
  cves: string[];
  summary: string;
  malicious: boolean;
  informational: string | null;
  scores: Score[];
  /** The database's own word for the severity. */
  rating: Severity | null;
  /** A distribution's own word for it, in each release that has one. */
  ratings?: { distribution: string; release?: string; rating: string }[];
  published: string | null;
  modified: string | null;
  references: string[];
}
