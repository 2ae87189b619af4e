import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { affects, CRITICAL, events, osvRecord } from "../../../test/fakes/osv.ts";
import { parseEcosystem } from "../../versions/ecosystems.ts";
import { applicableTo } from "./applicable.ts";
import { parseOsvRecord } from "./osv-record.ts";
import { toListings } from "./reduce.ts";

const { ecosystem } = parseEcosystem("PyPI");
const COMMIT = "5d41402abc4b2a76b9719d911017c592aaf4c61d";
const demo = (range: string, fields = {}) => affects("PyPI", "demo", range, fields);

function ask(records, version: string | null) {
  const listings = records.flatMap((record) => toListings(parseOsvRecord(record), ecosystem));
  return applicableTo(listings, ecosystem.ordering, version);
}

function verdict(entry, version: string): string {
  const { affected, undecided } = ask([osvRecord("X-1", entry)], version);
  return affected.length > 0 ? `affected ${affected[0].fixed}`.trim() : undecided.length > 0 ? "undecided" : "clear";
}

describe("a range", () => {
  it.each([
    ["0 <2022.12.07", "2022.12.7", "clear"],
    ["0 <2022.12.07", "2022.9.24", "affected 2022.12.07"],
    ["0 <1.0", "0.dev1", "affected 1.0"],
    ["1.0 <=1.4", "1.4", "affected"],
    ["1.0 <=1.4", "1.4.1", "clear"],
    ["1.0 <=1.4", "1.4+cpu", "affected"],
    ["1.0 <1.4", "1.4+cpu", "clear"],
    ["1.0 <1.4+fix.1", "1.4+fix.1", "clear"],
    ["1.0 <=1.4", "0.9", "clear"],
    ["1.0 <1.4 2.0 <2.3", "2.1", "affected 2.3"],
    ["<2.3 2.0 <1.4 1.0", "1.1", "affected 1.4"],
    ["<2.3 2.0 <1.4 1.0", "1.5", "clear"],
    ["2.0 <3.0 1.0 <2.0", "2.5", "affected 3.0"],
    ["<=1.0 1.0", "1.0", "affected"],
    ["<=1.0 1.0", "1.1", "clear"],
    [`1.0 <${COMMIT}`, "1.1", "undecided"],
    [`1.0 <${COMMIT}`, "0.9", "clear"],
    ["0 <2.0", "main", "undecided"],
    ["1.0 <2.0", ">=3", "undecided"],
    ["1.0 <2.0", "", "undecided"],
  ])("%s, at %j: %s", (range, version, expected) => {
    expect(verdict(demo(range), version)).toBe(expected);
  });

  it("or a list of versions holds the local builds of a release too", () => {
    const entry = demo("0", { ranges: [], versions: ["1.4"] });
    expect(["1.4+cpu", "1.5+cpu"].map((version) => verdict(entry, version))).toEqual(["affected", "clear"]);
  });

  it("ends at its limit, which is no fix", () => {
    const entry = demo("0", { ranges: [{ type: "ECOSYSTEM", events: [{ introduced: "1.0" }, { limit: "2.0" }] }] });
    expect(["1.5", "2.0"].map((version) => verdict(entry, version))).toEqual(["affected", "clear"]);
  });

  it("is in SemVer's order where its type says so", () => {
    const entry = demo("0", { ranges: [{ type: "SEMVER", events: events("0 <1.0.0") }] });
    expect(verdict(entry, "1.0.0-1")).toBe("affected 1.0.0");
    expect(verdict(demo("0 <1.0.0"), "1.0.0-1")).toBe("clear");
  });

  it("means the same in any order of its events", () => {
    const all = events("0 <1.0 1.5 <=1.7 2.0 <2.2 2.2 <2.5 4.0");
    const versions = ["0.5", "1.0", "1.7", "1.8", "2.1", "2.2", "2.5", "5"];
    const expected = versions.map((version) =>
      verdict(demo("0", { ranges: [{ type: "ECOSYSTEM", events: all }] }), version),
    );
    fc.assert(
      fc.property(fc.shuffledSubarray(all, { minLength: all.length }), (mixed) => {
        const entry = demo("0", { ranges: [{ type: "ECOSYSTEM", events: mixed }] });
        expect(versions.map((version) => verdict(entry, version))).toEqual(expected);
      }),
    );
  });
});

describe("commits", () => {
  const git = { type: "GIT", events: [{ introduced: "0" }, { fixed: COMMIT }] };

  it("are never compared, nor given as a fix", () => {
    expect(verdict(demo("0", { ranges: [git] }), "1.0")).toBe("undecided");
    expect(verdict(demo("0", { ranges: [git, ...demo("0 <2.0").ranges] }), "1.0")).toBe("affected 2.0");
  });

  it("leave the decision to a list of versions", () => {
    const entry = demo("0", { ranges: [git], versions: ["1.0.0"] });
    expect(["1.0", "1.1"].map((version) => verdict(entry, version))).toEqual(["affected", "clear"]);
  });
});

describe("aliases", () => {
  it("merge transitively, under GitHub's id, with every score and fix", () => {
    const { affected } = ask(
      [
        osvRecord("PYSEC-1", demo("0 <2.1"), { aliases: ["CVE-2024-0001"], ...CRITICAL }),
        osvRecord("PYSEC-2", demo("0 <2.0.0"), { aliases: ["CVE-2024-0002"] }),
        osvRecord("GHSA-a", demo("0 <2.0"), { aliases: ["CVE-2024-0001", "CVE-2024-0002"] }),
      ],
      "1.0",
    );
    expect(affected).toMatchObject([
      { id: "GHSA-a", aliases: ["CVE-2024-0001", "CVE-2024-0002", "PYSEC-1", "PYSEC-2"], scores: [{ score: 9.8 }] },
    ]);
    expect(affected[0].fixed).toEqual(["2.0.0", "2.1"]);
  });

  it("are not made by `related` or `upstream`, though upstream CVEs count for KEV and EPSS", () => {
    const shared = { related: ["CVE-2024-0001"], upstream: ["CVE-2024-0002"] };
    const { affected } = ask([osvRecord("X-1", demo("0"), shared), osvRecord("X-2", demo("0"), shared)], "1.0");
    expect(affected.map(({ cves }) => cves.map(({ id }) => id))).toEqual([["CVE-2024-0002"], ["CVE-2024-0002"]]);
  });
});

it.each([
  ["2025-01-01T00:00:00Z", "clear"],
  ["2999-01-01T00:00:00Z", "affected"],
  ["0001-01-01T00:00:00Z", "affected"],
])("a record withdrawn at %s leaves a version %s", (withdrawn, expected) => {
  expect(ask([osvRecord("X-1", demo("0"), { withdrawn })], "1.0").affected.length > 0).toBe(expected === "affected");
});

it("keeps only the references that a browser may safely open", () => {
  const references = ["javascript:alert(1)", "https://example.com/a", "https://example.com/a"].map((url) => ({ url }));
  expect(ask([osvRecord("X-1", demo("0"), { references })], null).affected[0].references).toEqual([references[1]]);
});
