/**
 * Compares vigia's advisories with osv-scanner's, both offline on the same zips, and fails on any difference that has
 * no known cause. Usage: tsx scripts/compare-osv-scanner.ts FEEDS_FOLDER [VERSIONS_FOR_EACH_ECOSYSTEM]
 */
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { advisoriesPart } from "../src/app/advisories.ts";
import { createApp } from "../src/app/app.ts";
import { applicableTo } from "../src/research/advisories/applicable.ts";
import { exactlyNamed } from "../src/research/advisories/names/catalogue.ts";
import type { OsvRecord } from "../src/research/advisories/osv-record.ts";
import { tidyVersion } from "../src/research/advisories/question.ts";
import type { Advisory } from "../src/research/advisories/schema.ts";
import { ECOSYSTEMS, packageKey, parseEcosystem } from "../src/versions/ecosystems.ts";
import { drawVersions, type PackageVersion, readRecords } from "./osv-sample.ts";
import { offlineOsvScanner } from "./osv-scanner.ts";
import { scratchDir, scratchEnv } from "./scratch.ts";

/** One record that only one of the two programs reports for a version. */
interface Difference {
  asked: PackageVersion;
  record: OsvRecord;
  ours: "affected" | "undecided" | "clear" | "merged otherwise";
}

const CAUSES: [cause: string, explains: (difference: Difference) => boolean][] = [
  [
    "osv-scanner reads no further than a GIT range. The schema has a version affected if any range holds it.",
    (one) => one.ours === "affected" && entriesOf(one).some(({ ranges }) => ranges[0]?.type === "GIT"),
  ],
  [
    "The record spells the name in another case, or with - for _, and the ecosystem holds the two to be one package.",
    (one) => one.ours === "affected" && entriesOf(one).every((entry) => entry.package?.name !== one.asked.name),
  ],
  [
    "Composer reads 4.2 as 4.2.0. osv-scanner puts it below, and so outside a range that starts there.",
    ({ ours, asked }) =>
      ours === "affected" && asked.ecosystem === "Packagist" && /^v?\d+(\.\d+)?$/.test(asked.version),
  ],
  [
    "A local build, such as 2.1.0+cpu, has the advisories of its release. osv-scanner puts it above that release.",
    ({ ours, asked }) => ours === "affected" && asked.ecosystem === "PyPI" && asked.version.includes("+"),
  ],
  [
    "The version, or a bound of the range, is a commit, a branch or missing. That is undecided here; osv-scanner guesses.",
    ({ ours }) => ours === "undecided",
  ],
];

const [feeds, perEcosystem = "300"] = process.argv.slice(2);
if (feeds === undefined) throw new Error("Give a folder laid out as `vigia sync --download-to` writes it.");
const osvFolder = join(feeds, "osv");
const scratch = scratchDir();
const scanner = offlineOsvScanner(osvFolder, scratch);
const signal = new AbortController().signal;
const app = createApp(scratchEnv(), scratch);
const { sync, database } = await app.use(advisoriesPart);
await sync({ from: feeds, signal, report: () => {} });

const differences: Difference[] = [];
console.log(`osv-scanner ${scanner.version}`);
for (const { name } of ECOSYSTEMS) {
  if (existsSync(join(osvFolder, name, "all.zip"))) await compareEcosystem(name);
}
await app.close();
reportCauses();

async function compareEcosystem(ecosystem: string): Promise<void> {
  const records = new Map((await readRecords(osvFolder, ecosystem)).map((record) => [record.id, record]));
  // osv-scanner prints each record once for each package, and those of distributions are long.
  const count = Number(perEcosystem) / (parseEcosystem(ecosystem).ecosystem.release ? 5 : 1);
  const drawn = drawVersions([...records.values()], ecosystem, count);
  const lockfile = join(scratch, "drawn.json");
  writeFileSync(lockfile, JSON.stringify({ results: [{ packages: drawn.map((one) => ({ package: one })) }] }));
  const scanned = new Map(scanner.scan(`osv-scanner:${lockfile}`).map((one) => [keyOf(one.package), one.groups]));

  let equal = 0;
  let affected = 0;
  for (const asked of drawn) {
    const theirs = (scanned.get(keyOf(asked)) ?? []).map(({ ids }) => ids);
    const found = await compareVersion(asked, theirs, records);
    differences.push(...found);
    if (found.length === 0) equal++;
    if (theirs.length > 0) affected++;
  }
  console.log(`${ecosystem}: ${equal} of ${drawn.length} versions equal (${affected} have advisories)`);
}

/** First record by record, so that one cannot hide a mistake about its alias, and then as merged. */
async function compareVersion(
  asked: PackageVersion,
  theirGroups: string[][],
  records: ReadonlyMap<string, OsvRecord>,
): Promise<Difference[]> {
  const ecosystemRelease = parseEcosystem(asked.ecosystem);
  const listed = await database.listingsFor(ecosystemRelease, [asked.name], signal);
  const listings = exactlyNamed(listed.listings(asked.name), ecosystemRelease.ecosystem, asked.name);
  const version = tidyVersion(asked.version, ecosystemRelease.ecosystem);
  const singly = listings.map((listing) => applicableTo([listing], ecosystemRelease.ecosystem.ordering, version));
  const idsOf = (advisories: Advisory[]): string[] => advisories.map(({ id }) => id);
  const ours = singly.flatMap(({ affected }) => idsOf(affected));
  const undecided = singly.flatMap((result) => idsOf(result.undecided));
  const theirs = theirGroups.flat();
  const difference = (id: string, ours: Difference["ours"]): Difference => ({
    asked,
    record: records.get(id) as OsvRecord,
    ours,
  });
  const found = [
    ...ours.filter((id) => !theirs.includes(id)).map((id) => difference(id, "affected")),
    ...theirs.filter((id) => ![...ours, ...undecided].includes(id)).map((id) => difference(id, "clear")),
    ...undecided.map((id) => difference(id, "undecided")),
  ];
  if (found.length > 0) return found;
  const merged = idsOf(applicableTo(listings, ecosystemRelease.ecosystem.ordering, version).affected);
  return theirGroups
    .filter((ids) => ids.filter((id) => merged.includes(id)).length !== 1)
    .map(([id = ""]) => difference(id, "merged otherwise"));
}

function reportCauses(): void {
  const causeOf = (difference: Difference): string | undefined =>
    CAUSES.find(([, explains]) => explains(difference))?.[0];
  for (const cause of new Set(differences.map(causeOf))) {
    const cases = differences.filter((difference) => causeOf(difference) === cause);
    console.log(`\n${cases.length} × ${cause ?? "UNEXPLAINED"}`);
    for (const { asked, record, ours } of cause ? cases.slice(0, 2) : cases) {
      console.log(`  ${keyOf(asked)}, ${record.id}: ${ours} here`);
    }
    if (!cause) process.exitCode = 1;
  }
}

function entriesOf({ asked, record }: Difference): OsvRecord["affected"] {
  const { ecosystem } = parseEcosystem(asked.ecosystem);
  const key = packageKey(ecosystem, asked.name);
  return record.affected.filter(
    (entry) => entry.package?.ecosystem === asked.ecosystem && packageKey(ecosystem, entry.package.name) === key,
  );
}

function keyOf({ ecosystem, name, version }: PackageVersion): string {
  return `${ecosystem} ${name} ${version}`;
}
