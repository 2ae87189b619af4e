import { beforeAll, expect, it } from "vitest";
import { loadCves, nvdRecord, SAMPLE_FEEDS, scored } from "../../../test/fakes/cve-feeds.ts";
import { affects, loadOsv, MEDIUM, osvRecord } from "../../../test/fakes/osv.ts";
import { testEnv } from "../../../test/support/app.ts";
import { advisoriesPart } from "../../app/advisories.ts";
import { createApp } from "../../app/app.ts";

const [LOW, HIGH, WORST, UNSCORED, REJECTED] = [1, 2, 3, 4, 5].map((number) => `CVE-2024-200${number}`);
const ABSENT = "CVE-2024-2999";
const priority = (score: string) => ({ severity: [{ type: "Ubuntu", score }] });

const SCORES = [
  ["one CVE", "Debian:12", { upstream: [LOW] }, "MEDIUM", LOW],
  ["an alias", "PyPI", { aliases: [HIGH] }, "HIGH", HIGH],
  ["a notice's related CVEs", "Debian:12", { related: [LOW, HIGH] }, "HIGH", HIGH],
  ["a CVE that is only related", "PyPI", { related: [LOW] }, null, undefined],
  ["a rejected CVE among them", "Debian:12", { upstream: [LOW, REJECTED] }, "MEDIUM", LOW],
  ["an unscored CVE among them", "Debian:12", { upstream: [HIGH, UNSCORED] }, null, undefined],
  ["an unknown CVE among them", "Debian:12", { upstream: [LOW, ABSENT] }, null, undefined],
  ["a critical CVE and an unscored one", "Debian:12", { upstream: [WORST, UNSCORED] }, "CRITICAL", WORST],
  [
    "a priority below its scored CVE",
    "Ubuntu:22.04:LTS",
    { upstream: [HIGH, UNSCORED], ...priority("low") },
    "HIGH",
    HIGH,
  ],
  [
    "a priority above its scored CVE",
    "Ubuntu:22.04:LTS",
    { upstream: [LOW, UNSCORED], ...priority("high") },
    "HIGH",
    undefined,
  ],
  ["a score of its own", "Debian:12", { upstream: [WORST], ...MEDIUM }, "MEDIUM", undefined],
  ["GitHub's rating", "PyPI", { aliases: [WORST], database_specific: { severity: "LOW" } }, "LOW", undefined],
];

const classified = { references: [{ url: "https://access.redhat.com/security/updates/classification/#moderate" }] };
const RATINGS = [
  ["Debian:12", { ecosystem_specific: { urgency: "unimportant" } }, {}, "unimportant"],
  ["Debian:12", { ecosystem_specific: { urgency: "not yet assigned" } }, {}, undefined],
  ["Ubuntu:22.04:LTS", { ecosystem_specific: { ubuntu_priority: "negligible" } }, {}, "negligible"],
  ["AlmaLinux:9", {}, { summary: "Important: demo security update" }, "important"],
  ["Red Hat:enterprise_linux:9::baseos", {}, classified, "moderate"],
  ["PyPI", {}, { summary: "Critical: a title" }, undefined],
];

let lookup;
const ask = (ecosystem: string, name: string) =>
  lookup.run({ ecosystem, name, version: "1.0" }, { signal: new AbortController().signal });

beforeAll(async () => {
  const app = createApp(testEnv(), "");
  const cves = [
    nvdRecord(LOW, "A flaw.", scored(4.3)),
    nvdRecord(HIGH, "A flaw.", scored(7.5)),
    nvdRecord(WORST, "A flaw.", scored(9.8)),
    nvdRecord(UNSCORED, "A flaw."),
    nvdRecord(REJECTED, "A duplicate.", { vulnStatus: "Rejected" }),
  ];
  await loadCves(app, { ...SAMPLE_FEEDS, nvd: { 2024: cves } });
  const urgent = { ecosystem_specific: { urgency: "high" } };
  const records = [
    ...SCORES.map(([, ecosystem, fields], at) => osvRecord(`S-${at}`, affects(ecosystem, `s${at}`, "0"), fields)),
    ...RATINGS.map(([ecosystem, entry, fields], at) =>
      osvRecord(
        `R-${at}`,
        [affects(ecosystem, `r${at}`, "0", entry), affects("Debian:11", `r${at}`, "0", urgent)],
        fields,
      ),
    ),
  ];
  const byEcosystem = {};
  for (const record of records) {
    const [ecosystem] = record.affected[0].package.ecosystem.split(":");
    byEcosystem[ecosystem] = [...(byEcosystem[ecosystem] ?? []), record];
  }
  await loadOsv(app, byEcosystem);
  lookup = (await app.use(advisoriesPart)).tools.lookup;
});

it.each(SCORES.map((row, at) => [...row, at]))("the severity with %s", async (_, ecosystem, __, severity, cve, at) => {
  const { data, sources } = await ask(ecosystem, `s${at}`);
  expect([data[0].severity, data[0].score_of]).toEqual([severity, cve]);
  expect(sources.some(({ name }) => name === "nvd")).toBe(cve !== undefined);
});

it("credits a CVE's score to its author", async () => {
  expect(lookup.render(await ask("Debian:12", "s0"), 10_000)).toContain(
    `4.3 MEDIUM (the score of ${LOW}, by nvd@nist.gov)`,
  );
});

it.each(RATINGS.map((row, at) => [...row, at]))(
  "%s's own rating in %j %j is %s",
  async (ecosystem, _, __, rating, at) => {
    const list = await ask(ecosystem, `r${at}`);
    expect(list.data[0].distribution_rating?.rating).toBe(rating);
    expect(/ rates it (\w+)/.exec(lookup.render(list, 10_000))?.[1]).toBe(rating);
  },
);
