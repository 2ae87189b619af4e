import type { Score } from "../../core/score.ts";
import type { Source } from "../../core/source.ts";
import type { Cves } from "./cves.ts";
import { keyOf } from "./id.ts";

/** From the mirror alone. A CVE that it lacks, or that nobody has scored, is absent from `byId`. */
export function headlineScores(
  cves: Pick<Cves, "view">,
  ids: string[],
): { byId: Map<string, Score | "rejected">; sources: Source[] } {
  const byId = new Map<string, Score | "rejected">();
  try {
    const { record, sources } = cves.view();
    for (const id of ids) {
      const facts = record(keyOf(id))?.facts;
      const score = facts?.status === "Rejected" ? "rejected" : facts?.cvss;
      if (score) byId.set(id, score);
    }
    return { byId, sources: [sources.nvd] };
  } catch {
    // The advisories stay unscored, which fails every gate, and the state of KEV and EPSS tells of the fault.
    return { byId: new Map(), sources: [] };
  }
}
