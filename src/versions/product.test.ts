import fc from "fast-check";
import { expect, it } from "vitest";
import { compareProductVersions, parseProductVersion } from "./product.ts";

const compare = (a, b) => compareProductVersions(parseProductVersion(a)!, parseProductVersion(b)!);

it.each([
  "9.6-dev 9.6alpha1 9.6b2 9.6rc1 9.6rc10 9.6 9.6p1 9.6p2 9.6.1 9.6.* 9.7 9.10",
  "1.0.1 1.0.1a 1.0.1b 1.0.1z 1.0.1za 1.0.2",
  "15.2(4) 15.2(4)M 15.2(4)M3 15.2(4)M3a 15.2(4)M10 15.2(5)",
  "21.4 21.4R1 21.4R3 21.4R3-S4 21.4R3-S10 22.1R1",
  "10.0.9 10.0.18 10.0.19",
  "1.99999999999999999998 1.99999999999999999999",
])("orders %s", (list) => {
  const versions = list.split(" ");
  for (const [i, a] of versions.entries())
    for (const [j, b] of versions.entries()) expect(compare(a, b), `${a} ${b}`).toBe(Math.sign(i - j));
});

it.each([
  ["9.6", "9.6.0"],
  ["v2.01", "2.1"],
  ["9.6-P1", "9.6p1"],
  ["2.0.0-rc1", "2.0rc1"],
  ["8u51", "1.8.0-update_51"],
  ["1.8.0_51", "1.8.0-update51"],
  ["5.3.1.Final", "5.3.1"],
  ["7.0 U3c", "7.0-update_3c"],
  ["2019 CU12", "2019-cumulative_update_12"],
  ["6.0 SP3 Patch 1", "6.0-sp3_p1"],
  ["4.4.0.15 ( 2024/01/04 )", "4.4.0.15"],
])("%s equals %s", (a, b) => {
  expect(compare(a, b)).toBe(0);
});

it.each(["", "n/a", "*", "latest", "< 5.33", "1.0 to 2.0", "1a2b3c4d5e6f", "1.0, 1.1"])("%j is no version", (text) => {
  expect(parseProductVersion(text)).toBeUndefined();
});

it("is a total order", () => {
  const version = fc
    .stringMatching(/^[0-2](\.[0-2]|-?(rc|a|b|p|final)[0-2]?){0,3}$/)
    .filter((text) => parseProductVersion(text) !== undefined);
  fc.assert(
    fc.property(version, version, version, (a, b, c) => {
      expect(compare(a, b) + compare(b, a)).toBe(0);
      if (compare(a, b) <= 0 && compare(b, c) <= 0) expect(compare(a, c)).toBeLessThanOrEqual(0);
    }),
    { numRuns: 1000 },
  );
});
