import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { advisoriesPart } from "../../src/app/advisories.ts";
import { createApp } from "../../src/app/app.ts";
import { decodeUnicode } from "../../src/core/unicode-text.ts";
import { createAdvisories } from "../../src/research/advisories/advisories.ts";
import { archivedRecords } from "../../src/research/advisories/archive.ts";
import { osvDatabase } from "../../src/research/advisories/database.ts";
import { parseEcosystem } from "../../src/versions/ecosystems.ts";
import { parseVersion } from "../../src/versions/exact-version.ts";
import { semver } from "../../src/versions/semver.ts";
import { syncOsv } from "../fakes/osv.ts";
import { testEnv } from "../support/app.ts";
import { describeWith, sharedPath } from "../support/needs.ts";

const FEEDS = "data/feeds";
const ECOSYSTEMS = () => readFileSync(sharedPath(FEEDS, "osv/ecosystems.txt"), "utf8").trim().split("\n");

/** The raw `affected` entries of the live records, by "ecosystem\nname" and then by the record's id. */
async function rawPackages(ecosystem: string) {
  const packages = new Map<string, Map<string, any[]>>();
  for await (const { read } of archivedRecords(sharedPath(FEEDS, "osv", ecosystem, "all.zip"))) {
    const { id, withdrawn, affected } = JSON.parse(decodeUnicode(await read()));
    if (Date.parse(withdrawn) > 0) continue;
    for (const entry of affected ?? []) {
      if (entry.package?.ecosystem?.split(":")[0] !== ecosystem) continue;
      const key = `${entry.package.ecosystem}\n${entry.package.name}`;
      const records = packages.get(key) ?? new Map();
      packages.set(key, records.set(id, [...(records.get(id) ?? []), entry]));
    }
  }
  return packages;
}

/** The OSV schema's own algorithm, apart from the code under test. It shares only the ordering of versions. */
function holds(entry, version: string, ecosystemOrdering): boolean {
  if (entry.versions?.includes(version)) return true;
  return (entry.ranges ?? []).some(({ type, events }) => {
    if (type === "GIT") return false;
    const ordering = type === "SEMVER" ? semver : ecosystemOrdering;
    const own = parseVersion(ordering, version);
    const steps = (events ?? []).map((event) => {
      const [[kind, text]] = Object.entries<string>(event);
      return { kind, at: text === "0" && kind === "introduced" ? null : parseVersion(ordering, text) };
    });
    if (own === undefined || steps.some(({ at }) => at === undefined)) return false;
    const order = (a, b) =>
      a === null || b === null ? Number(a !== null) - Number(b !== null) : ordering.compare(a, b);
    let isInside = false;
    for (const { kind, at } of steps.sort((a, b) => order(a.at, b.at))) {
      if (kind === "introduced") isInside ||= order(own, at) >= 0;
      else if (order(own, at) >= (kind === "last_affected" ? 1 : 0)) isInside = false;
    }
    return isInside;
  });
}

/** The edges of an entry: each start, each last affected version, and both ends of its list. */
function edgesOf({ ranges, versions }): string[] {
  const events = (ranges ?? []).flatMap(({ type, events }) => (type === "GIT" ? [] : (events ?? [])));
  const edges = events.flatMap(({ introduced, last_affected }) =>
    introduced === "0" ? "0.0.1" : (introduced ?? last_affected ?? []),
  );
  return [...edges, ...(versions?.length ? [versions[0], versions.at(-1)] : [])];
}

/** Hundreds of questions are about one package, so its rows are read once. */
function remembering(mirror) {
  const once = <Value>(work: () => Value) => {
    let value: Value;
    return () => (value ??= work());
  };
  const known = new Map<string, unknown>();
  const kept = (key: string, work: () => unknown) => known.get(key) ?? known.set(key, work()).get(key);
  return {
    ...mirror,
    ecosystem: (name) => kept(name, () => mirror.ecosystem(name)),
    packageNames: (ecosystem) => kept(`names of ${ecosystem.name}`, () => mirror.packageNames(ecosystem)),
    listings: (ecosystem, name) =>
      kept(`${ecosystem.name}:${name}`, () =>
        mirror.listings(ecosystem, name).map((listing) => ({ ...listing, details: once(listing.details) })),
      ),
  };
}

describeWith({ shared: FEEDS }, "every record of the OSV sample", () => {
  const faults = { clean: [], fix: [], upgrade: [] } as Record<string, string[]>;
  const counts = { records: new Set(), questions: 0, fixes: 0, upgrades: 0 };

  beforeAll(async () => {
    const app = createApp(testEnv(), "");
    await syncOsv(app, sharedPath(FEEDS));
    const { database } = await app.use(advisoriesPart);
    const advisories = createAdvisories(osvDatabase(remembering(database.mirror), undefined), () => ({
      byId: new Map(),
      sources: [],
    }));
    const { signal } = new AbortController();

    for (const family of ECOSYSTEMS()) {
      const { ordering } = parseEcosystem(family).ecosystem;
      for (const [key, records] of await rawPackages(family)) {
        const [ecosystem, name] = key.split("\n");
        const answers = new Map();
        const ask = async (version: string) => {
          // A refusal, as of a name with a space in it, is no all-clear.
          const refused = (error) => (error.code === "invalid_input" ? undefined : Promise.reject(error));
          if (!answers.has(version))
            answers.set(version, await advisories.query({ ecosystem, name, version }, signal).catch(refused));
          return answers.get(version);
        };
        const inside = new Set<string>();
        for (const [id, entries] of records) {
          counts.records.add(id);
          for (const entry of entries)
            for (const edge of edgesOf(entry)) if (!inside.has(edge) && holds(entry, edge, ordering)) inside.add(edge);
        }
        const seenFixes = new Set<string>();
        for (const version of inside) {
          const list = await ask(version);
          const subject = `${ecosystem} ${name} ${version}`;
          if (list?.outcome.is === "not_affected") faults.clean.push(subject);
          for (const { id, aliases, fixed } of list?.data ?? []) {
            const own = [id, ...aliases].map((one) => records.get(one)).filter(Boolean);
            for (const fix of own.length > 0 ? fixed.filter((one) => !seenFixes.has(id + one)) : []) {
              seenFixes.add(id + fix);
              if (own.every((entries) => entries.some((entry) => holds(entry, fix, ordering))))
                faults.fix.push(`${subject}: ${id} lists its fix ${fix}`);
            }
          }
          if (!list?.upgrade_to) continue;
          counts.upgrades++;
          const { data, undecided } = await ask(list.upgrade_to);
          const untold = [...data, ...undecided].filter(({ id }) => !list.upgrade_leaves.includes(id));
          if (untold.length > 0) faults.upgrade.push(`${subject} to ${list.upgrade_to}: ${untold[0].id}`);
        }
        counts.questions += inside.size;
        counts.fixes += seenFixes.size;
      }
    }
  });

  it("is asked about", () => {
    expect(Math.min(counts.records.size, counts.questions, counts.fixes, counts.upgrades)).toBeGreaterThan(20_000);
  });

  it('is never "not affected" at a version inside its own range', () => {
    expect(faults.clean).toEqual([]);
  });

  it("never has as its fix a version that it lists", () => {
    expect(faults.fix).toEqual([]);
  });

  it("is named in upgrade_leaves wherever it affects upgrade_to", () => {
    expect(faults.upgrade).toEqual([]);
  });
});
