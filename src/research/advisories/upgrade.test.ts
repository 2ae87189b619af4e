import fc from "fast-check";
import { expect, it } from "vitest";
import { affects, osvRecord } from "../../../test/fakes/osv.ts";
import { parseEcosystem } from "../../versions/ecosystems.ts";
import { applicableTo } from "./applicable.ts";
import { parseOsvRecord } from "./osv-record.ts";
import { toListings } from "./reduce.ts";
import { findUpgrade } from "./upgrade.ts";

const { ecosystem } = parseEcosystem("PyPI");
const listingsOf = (ranges: string[]) =>
  ranges.flatMap((range, n) =>
    toListings(parseOsvRecord(osvRecord(`X-${n}`, affects("PyPI", "demo", range))), ecosystem),
  );
const upgrade = (ranges: string[], version: string) => findUpgrade(listingsOf(ranges), ecosystem.ordering, version);

it.each([
  [["0 <1.2", "0 <1.10"], "1.10"],
  [["0 <1.2", "1.1 <1.5", "1.5 <2.0"], "2.0"],
  [["0 <1.2", "1.3 <1.5"], "1.2"],
  [["0 <=1.4", "1.2 <1.6"], "1.6"],
  [["0.1 <0.5 0.9 <=1.4"], null],
  [["0 <1.2", "1.1 <0123abcdef"], null],
])("from 1.0, %j gives %s", (ranges, expected) => {
  expect(upgrade(ranges, "1.0").safe_version).toBe(expected);
});

it("gives the version that clears the most where none clears all", () => {
  expect(upgrade(["0", "0 <1.2", "0 <1.5", "1.7 <1.9"], "1.0")).toEqual({
    safe_version: null,
    best_version: { version: "1.5", clears: 2, remaining: ["X-0"] },
  });
});

it("finds nothing at the safe version, and something at every lower fix", () => {
  const span = fc.record({
    from: fc.nat(12),
    length: fc.integer({ min: 1, max: 8 }),
    end: fc.constantFrom("<", "<", "<", "<=", ""),
  });
  fc.assert(
    fc.property(fc.array(span, { minLength: 1, maxLength: 6 }), fc.nat(12), (spans, current) => {
      const ranges = spans.map(({ from, length, end }) => `1.${from}${end && ` ${end}1.${from + length}`}`);
      // Worked out on plain numbers, apart from the code under test.
      const isAffected = (minor: number) =>
        spans.some(
          ({ from, length, end }) => minor >= from && (!end || minor < from + length + (end === "<=" ? 1 : 0)),
        );
      fc.pre(isAffected(current));
      const fixes = spans.filter(({ end }) => end === "<").map(({ from, length }) => from + length);
      const [lowest] = fixes.filter((fix) => fix > current && !isAffected(fix)).sort((a, b) => a - b);

      const { safe_version } = upgrade(ranges, `1.${current}`);
      expect(safe_version).toBe(lowest === undefined ? null : `1.${lowest}`);
      if (safe_version) expect(applicableTo(listingsOf(ranges), ecosystem.ordering, safe_version).affected).toEqual([]);
    }),
    { numRuns: 500 },
  );
});
