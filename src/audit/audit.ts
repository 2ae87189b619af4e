import { setImmediate as nextTurn } from "node:timers/promises";
import { allWorded, type Message } from "../core/message.ts";
import { Failure, invalidInput } from "../core/problem.ts";
import { absentSource, type Source } from "../core/source.ts";
import type { Inventory, Package } from "../inventory/inventory.ts";
import { exactlyNamed, REACHABILITY_NOTE } from "../research/advisories/advisories.ts";
import { applicableTo } from "../research/advisories/applicable.ts";
import type { FoundListings, OsvDatabase } from "../research/advisories/database.ts";
import { matcherFor } from "../research/advisories/match.ts";
import { tidyVersion } from "../research/advisories/question.ts";
import type { Advisory } from "../research/advisories/schema.ts";
import { combineSources } from "../research/advisories/sources.ts";
import { addExploitation, type Exploitation, mostUrgentFirst } from "../research/advisories/urgency.ts";
import { type EcosystemRelease, ecosystemName, packageKey, parseEcosystem } from "../versions/ecosystems.ts";
import { applyDecisions, type Decision } from "./decisions.ts";
import { findingKey } from "./finding-key.ts";
import { messages } from "./messages.ts";
import { notCheckedOf } from "./not-checked.ts";
import { withOutcome } from "./outcome.ts";
import type { Audit, Location, NotChecked } from "./schema.ts";
import { findUpgrade } from "./upgrade.ts";

export interface AuditOptions {
  signal: AbortSignal;
  /** None for a tool, because what a model audits must not be able to hide its own findings. */
  decisions?: readonly Decision[];
  /** Given the names that are about to go to OSV's API. It throws to stop them. */
  beforeSending?(names: string[]): Promise<void>;
}

export type Auditor = (inventory: Inventory, options: AuditOptions) => Promise<Audit>;

/** One version of a package, however often it is listed. */
interface Release {
  name: string;
  version: string;
  locations: Location[];
  /** False for a constraint that nothing is known to require. */
  isInstalled: boolean;
}

/** A server answers other requests in between, and a deadline gets its chance. */
const MAX_BUSY_MS = 20;
/** A short list of old versions of much-reported packages could otherwise fill a server's memory. */
const MAX_ADVISORIES_REPORTED = 50_000;

/** An audit under way. */
interface Draft extends Pick<Audit, "packages_checked" | "findings" | "not_checked" | "sources"> {
  notes: Message[];
}

export function createAuditor(database: OsvDatabase, exploitation: Exploitation): Auditor {
  return async ({ packages, notRead, files }, options) => {
    const draft: Draft = {
      packages_checked: 0,
      findings: [],
      not_checked: notRead.map(notCheckedOf),
      notes: [],
      sources: [],
    };
    for (const { ecosystemRelease, releases } of byEcosystem(packages))
      await auditEcosystem(draft, ecosystemRelease, releases, database, options);

    const { packages_checked, findings, not_checked } = draft;
    const osv = combineSources(draft.sources);
    const sources = [...(osv ? [osv] : []), ...addExploitation(advisoriesOf(draft), exploitation)];
    for (const finding of findings) finding.advisories.sort(mostUrgentFirst);
    findings.sort((a, b) => mostUrgentFirst(a.advisories[0] as Advisory, b.advisories[0] as Advisory));
    const notes = allWorded("notes", [
      ...draft.notes,
      packages_checked > 0 ? REACHABILITY_NOTE : messages.nothing_checked(),
    ]);
    const audit = { packages_checked, findings, not_checked, ignored: [], files, ...notes, sources };
    return applyDecisions(withOutcome(audit), options.decisions ?? []);
  };
}

function advisoriesOf({ findings, not_checked }: Draft): Advisory[] {
  return [
    ...findings.flatMap(({ advisories }) => advisories),
    ...not_checked.flatMap(({ undecided = [] }) => undecided),
  ];
}

function byEcosystem(packages: readonly Package[]): { ecosystemRelease: EcosystemRelease; releases: Release[] }[] {
  const groups = new Map<string, { ecosystemRelease: EcosystemRelease; releases: Map<string, Release> }>();
  for (const { ecosystem, name, version: written, location, onlyIfNeeded } of packages) {
    const group = groups.get(ecosystem) ?? {
      ecosystemRelease: parseEcosystem(ecosystem),
      releases: new Map<string, Release>(),
    };
    groups.set(ecosystem, group);
    const version = tidyVersion(written, group.ecosystemRelease.ecosystem);
    const key = `${packageKey(group.ecosystemRelease.ecosystem, name)} ${version}`;
    const release = group.releases.get(key) ?? { name, version, locations: [], isInstalled: false };
    release.isInstalled ||= !onlyIfNeeded;
    group.releases.set(key, release);
    if (location) release.locations.push(location);
  }
  return Array.from(groups.values(), ({ ecosystemRelease, releases }) => ({
    ecosystemRelease,
    releases: [...releases.values()],
  }));
}

async function auditEcosystem(
  audit: Draft,
  ecosystemRelease: EcosystemRelease,
  releases: readonly Release[],
  database: OsvDatabase,
  { signal, beforeSending }: AuditOptions,
): Promise<void> {
  const comparable = releases.filter((release) => {
    const { fault } = matcherFor(ecosystemRelease.ecosystem.ordering, release.version);
    if (fault) audit.not_checked.push(notChecked(release, fault));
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
      audit.not_checked.push(notChecked(release, messages.no_data({ ecosystem: ecosystemName(ecosystemRelease) })));
    return;
  }

  audit.sources.push(found.source);
  if (ecosystemRelease.ecosystem.release && !ecosystemRelease.release) {
    audit.notes.push(messages.no_release({ ecosystem: ecosystemRelease.ecosystem.name }));
  }
  let busySince = performance.now();
  for (const release of comparable) {
    check(audit, ecosystemRelease, release, found);
    if (performance.now() - busySince < MAX_BUSY_MS) continue;
    if (advisoriesOf(audit).length > MAX_ADVISORIES_REPORTED) {
      throw invalidInput(messages.too_many_advisories({ limit: MAX_ADVISORIES_REPORTED }), "too_large");
    }
    await nextTurn(undefined, { signal });
    busySince = performance.now();
  }
}

function check(audit: Draft, ecosystemRelease: EcosystemRelease, release: Release, found: FoundListings): void {
  const { ordering } = ecosystemRelease.ecosystem;
  const { name, version, locations } = release;
  const listings = exactlyNamed(found.listings(name), ecosystemRelease.ecosystem, name);
  const { affected, undecided } = applicableTo(listings, ordering, version);
  if (!release.isInstalled) {
    const open = [...affected, ...undecided];
    const reason = messages.constraint_affected({ version, ids: open.map(({ id }) => id) });
    if (open.length > 0) audit.not_checked.push(notChecked(release, reason));
    return;
  }
  audit.packages_checked++;
  if (affected.length > 0) {
    const upgrade = findUpgrade(listings, ordering, version);
    const ecosystem = ecosystemName(ecosystemRelease);
    const advisories = affected.map((advisory) => ({ key: findingKey({ ecosystem, name }, advisory.id), ...advisory }));
    audit.findings.push({ ecosystem, name, version, locations, advisories, ...upgrade });
  }
  if (undecided.length > 0) {
    const reason = messages.not_comparable({ version, ids: undecided.map(({ id }) => id) });
    audit.not_checked.push({ ...notChecked(release, reason), undecided });
  }
}

function notChecked({ name, locations: [location] }: Release, reason: Message): NotChecked {
  return notCheckedOf({ name, reason, location });
}

function failedSource({ rule, explanation }: Failure): Source {
  return absentSource("osv", rule === "offline" || rule === "release_not_covered" ? "missing" : "failed", explanation);
}
