import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, it } from "vitest";
import { describeWith, sharedPath } from "../../../../test/support/needs.ts";
import { archivedRecords } from "../../advisories/archive.ts";
import { keyOf } from "../id.ts";
import { parseKev } from "../kev.ts";
import { factsFromCveProgram } from "../record/from-cve-program.ts";
import { factsFromNvd } from "../record/from-nvd.ts";
import { spellingKey, wordsOf } from "./nickname.ts";
import { nicknames } from "./nicknames.json";

it("gives each spelling to one entry", () => {
  const keys = nicknames.flatMap(({ name, spellings = [] }) => [name, ...spellings].map(spellingKey));
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

it("gives each entry its CVEs, each once, and its products", () => {
  for (const { name, ids, products } of nicknames) {
    expect(new Set(ids.filter((id) => keyOf(id) !== undefined)).size, name).toBe(ids.length || 1);
    expect(products.length > 0 && products.every(spellingKey), name).toBe(true);
  }
});

describeWith({ shared: "data/feeds" }, "the listed nicknames, against the real feeds", () => {
  const listedIds = new Set(nicknames.flatMap(({ ids }) => ids));
  /** For each listed CVE, the `spellingKey` of every vendor and product that the feeds name. */
  const inKevOrNvd = new Map<string, string[]>();
  const inAnyFeed = new Map<string, string[]>();

  beforeAll(async () => {
    const feeds = (...path) => sharedPath("data/feeds", ...path);
    const add = (names, id, products) => {
      const named = products.filter(({ product }) => product !== "n/a");
      if (!listedIds.has(id) || named.length === 0) return;
      names.set(id, [
        ...(names.get(id) ?? []),
        ...named.map(({ vendor = "", product }) => spellingKey(vendor + product)),
      ]);
    };
    const kev = parseKev(JSON.parse(readFileSync(feeds("kev/known_exploited_vulnerabilities.json"), "utf8")));
    for (const [id, entry] of kev.entries) add(inKevOrNvd, id, [entry]);
    for (const file of readdirSync(feeds("nvd")).filter((name) => name.endsWith(".gz"))) {
      for (const item of JSON.parse(gunzipSync(readFileSync(feeds("nvd", file))).toString()).vulnerabilities) {
        if (listedIds.has(item.cve.id)) add(inKevOrNvd, item.cve.id, factsFromNvd(item).affected);
      }
    }

    for (const [id, names] of inKevOrNvd) inAnyFeed.set(id, names);
    const parsed = async (record) => JSON.parse(Buffer.from(await record.read()).toString());
    for await (const record of archivedRecords(feeds("cvelist/cves.zip"))) {
      if (listedIds.has(record.id)) add(inAnyFeed, record.id, factsFromCveProgram(await parsed(record)).affected);
    }
    for (const ecosystem of ["Debian", "Maven"]) {
      for await (const record of archivedRecords(feeds("osv", ecosystem, "all.zip"))) {
        const { id, aliases = [], affected = [] } = await parsed(record);
        const packages = affected.flatMap((entry) => (entry.package?.name ? [{ product: entry.package.name }] : []));
        for (const alias of [id, ...aliases]) add(inAnyFeed, alias, packages);
      }
    }
  });

  /** Every word of one of the products is in one of the feeds' names. */
  const agrees = (products, id) =>
    products.some((product) => inAnyFeed.get(id).some((name) => wordsOf(product).every((word) => name.includes(word))));
  const disagreements = (entries) =>
    entries.flatMap(({ name, ids, products }) =>
      ids.filter((id) => inAnyFeed.has(id) && !agrees(products, id)).map((id) => `${name}: ${id}`),
    );

  it("names the product that the feeds name, for each CVE that they have", () => {
    expect(disagreements(nicknames)).toEqual([]);
  });

  it("checks at least 150 entries against KEV and NVD alone", () => {
    const checked = nicknames.filter(({ ids }) => ids.some((id) => inKevOrNvd.has(id)));
    expect(checked.length).toBeGreaterThanOrEqual(150);
  });

  it("would notice an id that belongs to another product", () => {
    const mistaken = { name: "Heartbleed", ids: ["CVE-2014-0160", "CVE-2014-6271"], products: ["OpenSSL"] };
    expect(disagreements([mistaken])).toEqual(["Heartbleed: CVE-2014-6271"]);
  });
});
