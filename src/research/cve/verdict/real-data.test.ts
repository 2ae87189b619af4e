import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { loadCves } from "../../../../test/fakes/cve-feeds.ts";
import { testApp } from "../../../../test/support/app.ts";
import { rawCveListSample, rawNvdSample } from "../../../../test/support/cve-sample.ts";
import { matchesByProduct, naivelyAffects, versionsIn } from "../../../../test/support/naive-nvd.ts";
import { describeWith } from "../../../../test/support/needs.ts";
import { cvePart } from "../../../app/cve.ts";
import { parseInput } from "../../../core/input.ts";
import { parseCpe } from "../record/cpe.ts";
import { withSoundFixes } from "../record/fixes.ts";
import { factsFromCveProgram } from "../record/from-cve-program.ts";
import { factsFromNvd } from "../record/from-nvd.ts";
import { groupBy } from "../record/group-by.ts";
import { CveQuery } from "../search/query.ts";
import { assess } from "./assess.ts";

/** A record can list a thousand single versions, which are all compared in the same way. */
const MAX_SINGLES_TRIED = 3;
const SEARCHES = 400;

describeWith({ shared: "data/feeds" }, "the real feeds", () => {
  let nvd;
  let listings;
  beforeAll(async () => {
    nvd = rawNvdSample();
    const records = [
      ...nvd.map((cve) => factsFromNvd({ cve })),
      ...(await rawCveListSample()).map(factsFromCveProgram),
    ];
    listings = records.flatMap(({ id, affected }) =>
      groupBy(withSoundFixes(affected), ({ vendor, product }) => `${vendor}:${product}`).map((rows) => ({ id, rows })),
    );
  });

  /** Asks a record about versions that `versionsOf` takes from each of its rows, with and without the row's edition. */
  function* verdicts(versionsOf) {
    for (const listing of listings) {
      const stride = Math.ceil(listing.rows.length / MAX_SINGLES_TRIED);
      for (const row of listing.rows.filter(({ bounds }, at) => !bounds?.exactly || at % stride === 0)) {
        const product = `${row.vendor}:${row.product}`;
        const own = row.source === "nvd" ? parseCpe(row.cpe).qualifiers : [];
        for (const version of versionsOf(row).filter(Boolean)) {
          for (const editions of own.length > 0 ? [[], own] : [[]]) {
            const verdict = assess({ product, version, editions }, [listing]).judgements.get(listing.id)?.verdict;
            yield { verdict, question: `${listing.id} ${product} ${version} ${editions}` };
          }
        }
      }
    }
  }

  it("list each record for the versions in its own ranges", () => {
    const all = [...verdicts(({ bounds }) => [bounds?.exactly, bounds?.at_most, firstOf(bounds ?? {})])];
    expect(all.filter(({ verdict }) => !verdict)).toEqual([]);
    expect(all.length).toBeGreaterThan(100_000);
    // Calling everything unknown would pass too.
    expect(all.filter(({ verdict }) => verdict === "unknown").length).toBeLessThan(all.length / 100);
  });

  it("name no fix that the same record affects", () => {
    const all = [...verdicts(({ fixed }) => [fixed])];
    expect(all.filter(({ verdict }) => verdict === "affected")).toEqual([]);
    expect(all.length).toBeGreaterThan(20_000);
    expect(all.filter(({ verdict }) => verdict === "unknown").length).toBeLessThan(all.length / 50);
  });

  it("give a search the verdicts of a naive reading of NVD's configurations", async () => {
    // Each page of a search judges all of the product's records again, so the largest products would take minutes.
    const possible = [...matchesByProduct(nvd)]
      .filter(([, records]) => records.size >= 3 && records.size <= 80)
      .flatMap(([product, records]) =>
        [...new Set(versionsIn([...records.values()].flat()))]
          .slice(-10)
          .map((version) => ({ product, records, version })),
      );
    const questions = fc.sample(fc.constantFrom(...possible), { numRuns: SEARCHES, seed: 1 });
    const ids = new Set(questions.flatMap(({ records }) => [...records.keys()]));
    const search = await searchOf(nvd.filter(({ id }) => ids.has(id)));

    const disagreements = [];
    const counts = { agreed: 0, unknown: 0 };
    for (const { product, records, version } of questions) {
      const found = await search(product, version);
      for (const [id, matches] of records) {
        const expected = naivelyAffects(matches, version);
        if (expected === undefined) continue;
        const { verdict, affected } = found.get(id) ?? {};
        // The naive reading knows neither the issuer's ranges nor the product's other names.
        const isByOwnRows = affected?.some(({ source, cpe }) => source === "nvd" && cpe.includes(`:${product}:`));
        if (verdict === "unknown") counts.unknown++;
        else if (expected ? verdict === "affected" : !isByOwnRows) counts.agreed++;
        else disagreements.push(`${id} ${product} ${version}: naively ${expected}`);
      }
    }
    expect(disagreements).toEqual([]);
    expect(counts.agreed).toBeGreaterThan(2000);
    expect(counts.unknown).toBeLessThan(counts.agreed / 20);
  });
});

/** The start of a range, or with no start the version that is one step before its end. */
function firstOf({ at_least, above, below }) {
  if (at_least || above || !/^[\d.]*[1-9]\d*$/.test(below ?? "")) return at_least;
  return below.replace(/\d+$/, (last) => last - 1);
}

/** Loads the records into a mirror, and gives a function that gathers every page of a search in it, by id. */
async function searchOf(records) {
  const app = await testApp();
  await loadCves(app, { nvd: { 2024: records } });
  const { cves } = await app.use(cvePart);
  return async (product, version) => {
    const found = new Map();
    for (let total = 1; found.size < total; ) {
      const query = parseInput(CveQuery, { product: `cpe:2.3:a:${product}`, version, offset: found.size });
      const page = await cves.search(query, new AbortController().signal);
      for (const cve of page.data) found.set(cve.id, cve);
      total = page.total;
    }
    return found;
  };
}
