import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync, inflateRawSync } from "node:zlib";
import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { afterAll, beforeAll, expect, it } from "vitest";
import { DEVELOPMENT_PATTERNS, HELD_OUT_PATTERNS } from "../samples/answer-patterns.ts";
import { type Subject, score } from "../samples/answers.ts";
import { zip } from "../samples/archives.ts";
import { describeWith, sharedPath } from "../support/needs.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";

const YEARS = ["2021", "2024"];
const PACKAGES = ["django", "pillow", "flask", "requests", "urllib3", "jinja2", "cryptography", "aiohttp"];
const ANSWERS_FOR_EACH_PATTERN = 32;
const EPSS_FILE = "epss/epss_scores-2026-08-15.csv.gz";

/** The real feeds, less the advisories of other packages and the EPSS rows of other CVEs, which are slow to load. */
async function neededFeeds() {
  const feeds = tempDir();
  const real = (part) => readFileSync(sharedPath("data/feeds", part));
  const save = (part, content) => {
    mkdirSync(dirname(join(feeds, part)), { recursive: true });
    writeFileSync(join(feeds, part), content);
  };
  const years = YEARS.map((year) => `nvd/nvdcve-2.0-${year}`);
  const copied = years.flatMap((year) => [`${year}.json.gz`, `${year}.meta`]);
  for (const part of [...copied, "kev/known_exploited_vulnerabilities.json"]) save(part, real(part));
  const all = years
    .flatMap((year) => JSON.parse(gunzipSync(real(`${year}.json.gz`)).toString()).vulnerabilities)
    .map(({ cve }) => cve);

  const archive = real("osv/PyPI/all.zip");
  const advisories = {};
  for (const { filename, offset, compressedSize } of await new ZipReader(
    new Uint8ArrayReader(new Uint8Array(archive)),
  ).getEntries()) {
    // Inflated here, since the library sets up a stream for each of thousands of entries.
    const start = offset + 30 + archive.readUInt16LE(offset + 26) + archive.readUInt16LE(offset + 28);
    const text = inflateRawSync(archive.subarray(start, start + compressedSize)).toString();
    if (PACKAGES.some((name) => text.includes(`"pkg:pypi/${name}"`))) advisories[filename] = text;
  }
  save("osv/PyPI/all.zip", zip(advisories));

  const ids = new Set(JSON.stringify([all, advisories]).match(/CVE-\d+-\d+/g));
  const rows = gunzipSync(real(EPSS_FILE)).toString().split("\n");
  save(EPSS_FILE, gzipSync(rows.filter((row) => !row.startsWith("CVE-") || ids.has(row.split(",")[0])).join("\n")));
  return { feeds, all };
}

describeWith({ shared: "data/feeds" }, "checked answers, generated from real records", () => {
  let vigia: Vigia;
  const pools: Record<string, Subject[]> = { cve_lookup: [], cve_search: [], advisory_lookup: [] };

  function add(tool, output, record, name, fixes) {
    const scores = (record.scores ?? [record.cvss]).filter(Boolean).map((each) => each.score);
    if (scores.length === 0) return;
    const evidence = { id: `${tool}-${pools[tool].length}`, tool, output };
    pools[tool].push({ id: record.id, name, scores, epss: record.epss, listed: record.kev !== null, fixes, evidence });
  }

  beforeAll(async () => {
    vigia = await startVigia();
    const { feeds, all } = await neededFeeds();
    for (const mirror of ["cve", "osv"]) expect((await vigia.cli("sync", mirror, "--from", feeds)).status).toBe(0);

    const spread = (cves) => cves.filter((_, index) => index % Math.ceil(cves.length / 400) === 0);
    for (const { id } of [...spread(all), ...spread(all.filter((cve) => cve.cisaExploitAdd))]) {
      const { body: cve } = await vigia.api(`/v1/cve/${id}`);
      const fixed = cve.affected.filter(({ fixed }) => /^\d+\.\d/.test(fixed ?? ""));
      const name = fixed[0]?.product.replaceAll("_", " ");
      if (cve.epss)
        add(
          "cve_lookup",
          cve,
          cve,
          name,
          fixed.map(({ fixed }) => fixed),
        );
    }
    for (const query of ["q=overflow", "q=injection", "kev=true", "q=authentication&kev=true"]) {
      const { body } = await vigia.api(`/v1/cve/search?${query}`);
      for (const cve of body.data) if (cve.epss) add("cve_search", body, cve, "", []);
    }
    for (const name of PACKAGES) {
      const { body } = await vigia.api("/v1/advisories/query", { json: { name, ecosystem: "PyPI" } });
      for (const advisory of body.data)
        if (advisory.fixed[0]) add("advisory_lookup", body, advisory, name, advisory.fixed);
    }
  });

  afterAll(() => vigia.close());

  // These patterns guard against a regression. They share an author with the checker, so their figures say little about
  // free prose, which bench/claims.bench.ts measures.
  function measured(patterns) {
    const subjectsFor = ({ from = "cve_lookup", text }) =>
      pools[from].filter(({ fixes }) => fixes.length > 0 || !/\{(fix|name)/.test(text));
    const { faults, ...tally } = score(patterns, subjectsFor, ANSWERS_FOR_EACH_PATTERN);
    return {
      caught: tally.caught / tally.errors,
      doubted: tally.falseAlarms / tally.truths,
      faults: faults.join("\n"),
    };
  }

  it.for([
    ["that it was written on", DEVELOPMENT_PATTERNS],
    ["written after it", HELD_OUT_PATTERNS],
  ])("flags planted errors and leaves true claims, in the patterns %s", ([, patterns]) => {
    const { caught, doubted, faults } = measured(patterns);
    expect(caught, faults).toBeGreaterThanOrEqual(0.95);
    expect(doubted, faults).toBeLessThanOrEqual(0.02);
  });
});
