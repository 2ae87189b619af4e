import { hasAnswered, type Source } from "../core/source.ts";
import type { AdvisoryIndex } from "../research/advisories/records/advisory-index.ts";
import type { FoundAdvisory } from "../research/advisories/records/assemble.ts";
import type { Cves } from "../research/cve/cves.ts";
import { keyOf } from "../research/cve/id.ts";
import type { Exploitation, MirrorView } from "../research/cve/mirror/reader.ts";
import type { CveFacts } from "../research/cve/schema.ts";

export interface Mirrors {
  cves: Pick<Cves, "view" | "lookup">;
  advisories: AdvisoryIndex;
}

export type KnownAdvisory = FoundAdvisory["advisory"];

export type CveRecord = Omit<CveFacts, "cwes">;

/** Both mirrors at one moment. */
export interface Catalogue {
  sources: MirrorView["sources"] & { osv: Source };
  cve(id: string): Exploitation & { record: CveRecord | undefined };
  advisory(id: string): KnownAdvisory | undefined;
}

export function catalogueOf({ cves, advisories }: Mirrors): Catalogue {
  const view = cves.view();
  const osv = advisories.source();
  return {
    sources: { ...view.sources, osv },
    cve(id) {
      const found = view.record(keyOf(id));
      const { epss, kev } = found ?? view.exploitation(keyOf(id));
      return { epss, kev, record: found?.facts };
    },
    advisory: (id) => (hasAnswered(osv) ? advisories.find(id)?.advisory : undefined),
  };
}

export function isRejected(record: CveRecord | undefined): boolean {
  return record?.status === "Rejected";
}
