import type { Branch, Details } from "../listing.ts";
import { cveIn } from "./id.ts";

/** One OSV record with all of its packages, where a `Listing` is what it says about one. */
export interface WholeRecord {
  details: Details;
  /** When it was withdrawn, if it was. */
  withdrawn: string | null;
  packages: RecordPackage[];
  /** Its long description. Null in a mirror that was synced before those were kept. */
  text(): string | null;
}

export interface RecordPackage extends Pick<Details, "ratings"> {
  /** Without the release, which each branch has. It may be one that vigia has no ordering for. */
  ecosystem: string;
  name: string;
  branches: Branch[];
  symbols?: string[];
}

/** The ids that name this very flaw. A notice that fixes a CVE is not named by it. */
export function namesOf({ id, aliases }: Details): string[] {
  return [...new Set([id, ...aliases, cveIn(id) ?? id])];
}
