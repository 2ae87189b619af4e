import { setImmediate as nextTurn } from "node:timers/promises";
import { Failure, invalidInput } from "../core/problem.ts";
import { absentSource, type Source } from "../core/source.ts";
import { counted, grouped } from "../core/text.ts";
import type { Dependency, Inventory } from "../inventory/inventory.ts";
import { exactlyNamed, REACHABILITY_NOTE } from "../research/advisories/advisories.ts";
import { applicableTo } from "../research/advisories/applicable.ts";
import type { FoundListings, OsvDatabase } from "../research/advisories/database.ts";
import { matcherFor } from "../research/advisories/match.ts";
import { tidyVersion } from "../research/advisories/question.ts";
import type { Advisory } from "../research/advisories/schema.ts";
import { combineSources } from "../research/advisories/sources.ts";
import { addExploitation, type Exploitation, mostUrgentFirst } from "../research/advisories/urgency.ts";
import { type EcosystemRelease, ecosystemName, packageKey, parseEcosystem } from "../versions/ecosystems.ts";
import type { Audit, Location, NotChecked } from "./schema.ts";
import { findUpgrade } from "./upgrade.ts";

export interface AuditOptions {
  signal: AbortSignal;
  /** Given the names that are about to go to OSV's API. It throws to stop them. */
  beforeSending?(names: string[]): Promise<void>;
}

export type Auditor = (inventory: Inventory, options: AuditOptions) => Promise<Audit>;

/** One version of a package, however often it is listed. */
interface Release {
  name: string;
  version: string;
  locations: Location[];
}

/** A server answers other requests in between, and a deadline gets its chance. */
const MAX_BUSY_MS = 20;
/** A short list of old versions of much-reported packages could otherwise fill a server's memory. */
const MAX_ADVISORIES_REPORTED = 50_000;

export function createAuditor(database: OsvDatabase, exploitation: Exploitation): Auditor {
  return async ({ dependencies, notChecked, files }, options) => {
    const audit: Audit = {
      packages_checked: 0,
      findings: [],
      not_checked: [...notChecked],
      ignored: [],
      files,
      notes: [],
      sources: [],
    };
    for (const { ecosystemRelease, releases } of byEcosystem(dependencies))
      await auditEcosystem(audit, ecosystemRelease, releases, database, options);

    const osv = combineSources(audit.sources);
    audit.sources = [...(osv ? [osv] : []), ...addExploitation(advisoriesOf(audit), exploitation)];
    for (const finding of audit.findings) finding.advisories.sort(mostUrgentFirst);
    audit.findings.sort((a, b) => mostUrgentFirst(a.advisories[0] as Advisory, b.advisories[0] as Advisory));
    audit.notes.push(
      audit.packages_checked > 0 ? REACHABILITY_NOTE.text : "No package could be checked. This is not an all-clear.",
    );
    return audit;
  };
}

function advisoriesOf({ findings, not_checked }: Audit): Advisory[] {
  return [
    ...findings.flatMap(({ advisories }) => advisories),
    ...not_checked.flatMap(({ undecided = [] }) => undecided),
  ];
}

function byEcosystem(
  dependencies: readonly Dependency[],
): { ecosystemRelease: EcosystemRelease; releases: Release[] }[] {
  const groups = new Map<string, { ecosystemRelease: EcosystemRelease; releases: Map<string, Release> }>();
  for (const { ecosystem, name, version: written, location } of dependencies) {
    const group = groups.get(ecosystem) ?? {
      ecosystemRelease: parseEcosystem(ecosystem),
      releases: new Map<string, Release>(),
    };
    groups.set(ecosystem, group);
    const version = tidyVersion(written, group.ecosystemRelease.ecosystem);
    const key = `${packageKey(group.ecosystemRelease.ecosystem, name)} ${version}`;
    const release = group.releases.get(key) ?? { name, version, locations: [] };
    group.releases.set(key, release);
    if (location) release.locations.push(location);
  }
  return Array.from(groups.values(), ({ ecosystemRelease, releases }) => ({
    ecosystemRelease,
    releases: [...releases.values()],
  }));
}

async function auditEcosystem(
  audit: Audit,
  ecosystemRelease: EcosystemRelease,
  releases: readonly Release[],
  database: OsvDatabase,
  { signal, beforeSending }: AuditOptions,
): Promise<void> {
  const comparable = releases.filter((release) => {
    const { fault } = matcherFor(ecosystemRelease.ecosystem.ordering, release.version);
    if (fault) audit.not_checked.push(notChecked(release, fault.text));
    return !fault;
  });
  if (comparable.length === 0) return;

  const names = [...new Set(comparable.map(({ name }) => name))];
  let found: FoundListings;
  try {
    if (!database.mirror.ecosystem(ecosystemRelease.ecosystem.name))
      await beforeSending?.([...names, ecosystemName(ecosystemRelease)]);
    found = await database.listingsFor(ecosystemRelease, names, signal);
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== "unavailable") throw error;
    audit.sources.push(failedSource(error));
    for (const release of comparable)
      audit.not_checked.push(notChecked(release, `No data for ${ecosystemName(ecosystemRelease)} was available.`));
    return;
  }

  audit.sources.push(found.source);
  if (ecosystemRelease.ecosystem.release && !ecosystemRelease.release) {
    audit.notes.push(
      `Some ${ecosystemRelease.ecosystem.name} packages name no release (distro=), so every release's ranges were applied.`,
    );
  }
  let busySince = performance.now();
  for (const release of comparable) {
    check(audit, ecosystemRelease, release, found);
    if (performance.now() - busySince < MAX_BUSY_MS) continue;
    if (advisoriesOf(audit).length > MAX_ADVISORIES_REPORTED) {
      const limit = grouped(MAX_ADVISORIES_REPORTED);
      throw invalidInput(`The result would hold over ${limit} advisories. Audit fewer packages at once.`, "too_large");
    }
    await nextTurn(undefined, { signal });
    busySince = performance.now();
  }
}

function check(audit: Audit, ecosystemRelease: EcosystemRelease, release: Release, found: FoundListings): void {
  const { ordering } = ecosystemRelease.ecosystem;
  const { name, version } = release;
  const listings = exactlyNamed(found.listings(name), ecosystemRelease.ecosystem, name);
  const { affected, undecided } = applicableTo(listings, ordering, version);
  audit.packages_checked++;
  if (affected.length > 0) {
    const upgrade = findUpgrade(listings, ordering, version);
    audit.findings.push({ ecosystem: ecosystemName(ecosystemRelease), ...release, advisories: affected, ...upgrade });
  }
  if (undecided.length > 0) {
    const ids = undecided.map(({ id }) => id).join(", ");
    const reason = `${counted(undecided.length, "advisory", "advisories")} could not be compared with ${version}: ${ids}.`;
    audit.not_checked.push({ ...notChecked(release, reason), undecided });
  }
}

function notChecked({ name, locations: [location] }: Release, reason: string): NotChecked {
  return { name, reason, ...(location ? { location } : {}) };
}

function failedSource({ rule, message }: Failure): Source {
  return absentSource("osv", rule === "offline" || rule === "release_not_covered" ? "missing" : "failed", message);
}
