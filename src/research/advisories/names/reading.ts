import type { Message } from "../../../core/message.ts";
import type { Doubt } from "../../../core/outcome.ts";
import type { Ecosystem } from "../../../versions/ecosystems.ts";
import type { Certainty } from "../../../versions/purl.ts";
import type { Listing } from "../listing.ts";

export interface Named {
  name: string;
  version: string | null;
  /** Absent for the name that advisories use, as a lockfile's is. */
  certainty?: Certainty;
}

/** What is known of one ecosystem's packages, in the release that was asked about. */
export interface Catalogue {
  ecosystem: Ecosystem;
  listings(name: string): Listing[];
  /** Whether any advisory names it, in any release. */
  isListed(name: string): boolean;
  /** Whether an advisory of that package holds this version or may; with null, whether it has any. */
  affects(name: string, version: string | null): boolean;
  /** These take a mirror: OSV's API cannot be searched. */
  search?: {
    /** The packages whose names end in this, after their last ":" or "/". */
    endingIn(part: string): string[];
    names(): string[];
    /** The vulnerable import paths and functions that a package's advisories name. */
    symbols(name: string): string[];
  };
}

/** How a name was understood. An empty reading takes it as it stands. */
export interface Reading {
  /** The names that it certainly stands for, the main one first. */
  resolved?: { names: [string, ...string[]]; note: Message };
  /** Why it is likely the wrong key, and the packages that it may stand for. */
  doubted?: Doubt & { suspects: string[] };
}

/** The ways in which one kind of ecosystem's names miss their advisories. */
export interface Naming {
  /** The other names that `read` may look up, which have to be fetched first where there is no mirror. */
  related(named: Named): string[];
  read(named: Named, catalogue: Catalogue): Reading;
}
