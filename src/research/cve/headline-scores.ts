import type { Score } from "../../core/score.ts";
import type { Source } from "../../core/source.ts";
import type { MirrorHost } from "../../mirrors/descriptor.ts";
import { keyOf } from "./id.ts";
import { openMirrorReader } from "./mirror/reader.ts";

/** From the mirror alone. A CVE that it lacks, or that nobody has scored, is absent from `byId`. */
export type HeadlineScores = (ids: string[]) => { byId: Map<string, Score | "rejected">; sources: Source[] };

/** The mirror is opened at the first call, which an answer whose advisories are all scored never makes. */
export function headlineScores(host: MirrorHost): HeadlineScores {
  const mirror = openMirrorReader(host.path("mirrors", "cve.db"), host.settings.staleAfterMs);
  host.onClose(mirror.close);
  return (ids) => {
    const byId = new Map<string, Score | "rejected">();
    try {
      const { record, sources } = mirror.view();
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
  };
}
