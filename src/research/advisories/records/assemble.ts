import { compareValues } from "../../../versions/ordering.ts";
import { groupAliases, mergeDetails } from "../merge.ts";
import { ratingAmong } from "../rating.ts";
import type { AffectedPackage, WholeAdvisory } from "../schema.ts";
import { affectedPackages } from "./affected.ts";
import { cveIn, lacksRevision } from "./id.ts";
import { namesOf, type WholeRecord } from "./whole-record.ts";

/** The advisory that an id names, as yet without KEV and EPSS. */
export interface FoundAdvisory {
  advisory: Omit<WholeAdvisory, "details">;
  /** The long description, which is unpacked only for this call. Null if the mirror has not kept it. */
  text(): string | null;
}

/**
 * The records that an id opens, the one that leads first: the record of that id, or else those that have it as an
 * alias. A CVE is no one database's id, so it opens all that are named by it, or failing those the notices that fix it.
 */
export function recordsOpenedBy(id: string, records: readonly WholeRecord[]): WholeRecord[] {
  const wanted = id.toUpperCase();
  const isIt = (name: string): boolean =>
    name.toUpperCase() === wanted || (lacksRevision(id) && name.toUpperCase().startsWith(`${wanted}-`));
  const isCve = cveIn(wanted) === wanted;
  const own = isCve ? [] : records.filter(({ details }) => isIt(details.id));
  const named = records.filter(({ details }) => namesOf(details).some(isIt));
  const fixing = records.filter(({ details }) => details.cves.includes(wanted));
  const choices = [standing(own), own, standing(named), standing(fixing), named];
  return (choices.find((choice) => choice.length > 0) ?? []).toSorted(leadFirst);
}

/** `others` may hold any records. Those that are aliases of the opened ones lend their ids, scores and symbols. */
export function assemble(
  opened: readonly [WholeRecord, ...WholeRecord[]],
  others: readonly WholeRecord[],
): FoundAdvisory {
  const [lead] = opened;
  const aliases = lead.withdrawn ? [] : aliasesAmong(others, opened);
  const records = [...opened, ...aliases];
  const [aliased = []] = groupAliases(records);
  const own = affectedPackages(opened);
  const lent = affectedPackages(aliases);
  const affected = Array.from(own, ([key, one]) => ({
    ...one,
    symbols: [...new Set([...one.symbols, ...(lent.get(key)?.symbols ?? [])])],
  }));
  const packages = opened.flatMap((record) => record.packages);
  const releases = packages.flatMap(({ branches }) => branches.map(({ release }) => release));
  return {
    advisory: {
      ...mergeDetails(records.map(({ details }) => details)),
      // Not each record that is merged: a distribution's entry derives from a CVE, and is no alias of it.
      aliases: [...new Set(aliased.flatMap(({ details }) => [details.id, ...details.aliases]))]
        .filter((id) => id !== lead.details.id)
        .sort(),
      ranges: affected.flatMap((one) => (affected.length > 1 ? labelledRanges(one) : one.ranges)),
      fixed: [...new Set(affected.flatMap(({ fixed }) => fixed))],
      distribution_rating: lead.packages.some(({ ratings }) => ratings) ? ratingAmong(packages, releases) : null,
      withdrawn: lead.withdrawn,
      records: opened.map(({ details }) => details.id),
      affected,
      also_affected: Array.from(lent).flatMap(([key, one]) => (own.has(key) ? [] : one)),
    },
    text() {
      const texts = records.map((record) => record.text());
      return texts.find(Boolean) ?? texts[0] ?? null;
    },
  };
}

function labelledRanges({ ecosystem, name, ranges }: AffectedPackage): string[] {
  return ranges.map((range) => `${ecosystem} ${name}: ${range}`);
}

function aliasesAmong(others: readonly WholeRecord[], opened: readonly WholeRecord[]): WholeRecord[] {
  const ids = new Set(opened.map(({ details }) => details.id));
  const names = new Set(opened.flatMap(({ details }) => namesOf(details)));
  return standing(others)
    .filter(({ details }) => !ids.has(details.id) && namesOf(details).some((name) => names.has(name)))
    .sort(leadFirst);
}

export function standing(records: readonly WholeRecord[]): WholeRecord[] {
  return records.filter(({ withdrawn }) => !withdrawn);
}

/** GitHub's are reviewed and have a title and a score, and a distribution's entry for a CVE has the least to say. */
export function leadFirst({ details: a }: WholeRecord, { details: b }: WholeRecord): number {
  const rank = (id: string): number => (id.startsWith("GHSA-") ? 0 : cveIn(id) ? 2 : 1);
  return rank(a.id) - rank(b.id) || compareValues(a.id, b.id);
}
