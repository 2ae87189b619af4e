import { explanationOf } from "../../../core/problem.ts";
import { absentSource, hasAnswered, type Source } from "../../../core/source.ts";
import type { OsvMirrorReader } from "../mirror.ts";
import { sourceOf } from "../sources.ts";
import { type PackageRange, packageRanges } from "./affected.ts";
import { assemble, type FoundAdvisory, leadFirst, recordsOpenedBy, standing } from "./assemble.ts";
import { namesOf } from "./whole-record.ts";

/** Advisories by id, from the mirror alone. */
export interface AdvisoryIndex {
  /** The packages that OSV lists for a CVE, with a row for each range. It never throws: `source` tells of a failure. */
  packagesOf(cveId: string): { packages: PackageRange[]; source: Source };
  /**
   * The advisory that has this id or alias, in any case, merged with its aliases. It may be one that was withdrawn.
   * Undefined means only that the mirror lacks it, since a mirror holds some ecosystems and not all.
   */
  find(id: string): FoundAdvisory | undefined;
  /** The state of the mirror. It never throws. */
  source(): Source;
}

export function advisoryIndex(mirror: OsvMirrorReader): AdvisoryIndex {
  return {
    source: () => sourceOf(mirror),

    packagesOf(cveId) {
      const source = sourceOf(mirror);
      try {
        return { packages: hasAnswered(source) ? packagesOf(cveId, mirror) : [], source };
      } catch (error) {
        return { packages: [], source: absentSource("osv", "failed", explanationOf(error)) };
      }
    },

    find(id) {
      const records = mirror.records([id]);
      const [lead, ...rest] = recordsOpenedBy(id, records);
      if (!lead) return undefined;
      const names = [lead, ...rest].flatMap(({ details }) => namesOf(details));
      return assemble([lead, ...rest], new Set(names).size > 1 ? mirror.records(names) : records);
    },
  };
}

/** A notice's fix may be later than the CVE's own, so it speaks only for a package that no other record names. */
function packagesOf(cveId: string, mirror: OsvMirrorReader): PackageRange[] {
  const records = standing(mirror.records([cveId])).sort(leadFirst);
  const named = records.filter(({ details }) => namesOf(details).includes(cveId));
  const own = packageRanges(named);
  const noticed = packageRanges(records.filter((record) => !named.includes(record)));
  return [...own.values(), ...Array.from(noticed, ([key, rows]) => (own.has(key) ? [] : rows))].flat();
}
