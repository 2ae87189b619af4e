import type { ReactNode } from "react";
import type { WholeAdvisory } from "../../src/research/advisories/schema.ts";
import { PackageAdvisories, type StoredList } from "../packages/advisories.tsx";
import { AdvisoryCard } from "./advisory.tsx";

/** A model may give the tool an id in place of a package, and then gets that one advisory, whole. */
export function AdvisoryEvidence({ result }: { result: StoredList }): ReactNode {
  const {
    data: [first],
    notes,
    notes_coded,
    sources,
  } = result;
  if (!first?.affected) return <PackageAdvisories result={result} />;
  return <AdvisoryCard advisory={{ ...(first as WholeAdvisory), notes, notes_coded, sources }} />;
}
