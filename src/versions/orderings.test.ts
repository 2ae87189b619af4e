import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeWith, sharedPath } from "../../test/support/needs.ts";
import { parseEcosystem } from "./ecosystems.ts";
import { parseVersion, whyNotVersion } from "./exact-version.ts";
import { compareVersions } from "./ordering.ts";

const orderingOf = (ecosystem: string) => parseEcosystem(ecosystem).ecosystem.ordering;

/** In both directions, or a comparison that always said "less" would pass. */
function holds(ecosystem: string, a: string, operator: string, b: string): boolean {
  const sign = (left, right) => Math.sign(compareVersions(orderingOf(ecosystem), left, right) ?? Number.NaN);
  const expected = "<=>".indexOf(operator) - 1;
  return sign(a, b) === expected && sign(b, a) === -expected;
}

it.each([
  ["npm", "1.0.0-2 < 1.0.0-10 < 1.0.0-a < 1.0.0-a.1 < 1.0.0-beta = 1.0.0beta < 1.0.0 = v1.0.0+build < 1.10.0"],
  ["Go", "0.0.0-20200101000000-abcdef123456 < 0.0.1 < 2.0.0+incompatible = 2.0.0"],
  ["NuGet", "1.0.0-Alpha = 1.0.0-alpha < 1.0 = 1.0.0.0 < 1.0.0.1"],
  ["PyPI", "2.0-paris < 0.1 < 1.0.dev1 < 1.0a1.dev1 < 1.0a1 < 1.0c1 = 1.0rc1 < 1.0 < 1.0+a < 1.0+1 < 1.0-1 < 1!0.1"],
  ["PyPI", "2022.9.24 < 2022.12.07 = 2022.12.7 < 2022.12.7.post0.dev1 < 2022.12.7.post"],
  ["Maven", "1-a1 < 1.0.M1 < 1.0.0.RC1 = 1-cr1 < 1-SNAPSHOT < 1 = 1.0.Final < 1-sp1 < 1-jre < 1-1 < 1.0.1"],
  ["RubyGems", "1.0.a < 1.0.0.beta2 < 1.0.beta10 < 1.0-1 < 1.0.0.rc1 = 1.rc1 < 1 = 1.0.0 < 1.0.0.1"],
  ["Packagist", "1.0-dev < 1.0-ALPHA < 1.0-b2 < 1.0-RC1 < 1.0 = v1.0.0 = 1.0-stable < 1.0.0-p1 < 1.0.0.1"],
  ["Debian", "1.0~~ < 1.0~rc1 < 1.0 = 0:1.0-0 < 1.0-1~deb12u1 < 1.0-1 < 1.0-1ubuntu1 < 1.0a < 1.0+dfsg < 1:0.1"],
  ["Alpine", "1.02 < 1.1_rc1 < 1.1 < 1.1-r2 < 1.1-r10 < 1.1_git1 < 1.1_p1 < 1.1a < 1.1.0"],
  ["Red Hat", "1.0~rc1-1 < 1.0-1.el8 < 1.0-1.el8_1 < 1.0^git1-1 < 1.0a-1 < 1.0.1-1 = 0:1.0.01-1 < 1:0.1-1"],
])("%s: %s", (ecosystem, chain) => {
  const words = chain.split(" ");
  for (let at = 1; at < words.length; at += 2) {
    const [a, operator, b] = words.slice(at - 1, at + 2);
    expect(holds(ecosystem, a, operator, b), `${a} ${operator} ${b}`).toBe(true);
  }
});

describe("what is no version", () => {
  it.each(["", "^1.2.0", "~1.2", ">=1", "1.x", "1.*", "[1.0,2.0)", "1.+", "1 - 2", "main", "latest", "dev-main"])(
    "%j",
    (text) => expect(whyNotVersion(text)).toBeDefined(),
  );
  it.each(["2.x-dev", "release/1.2", "1a2b3c4", "5d41402abc4b2a76b9719d911017c592aaf4c61d", "$(Version)"])(
    "%j",
    (text) => expect(whyNotVersion(text)).toBeDefined(),
  );
  it.each(["20210101", "20220524b1", "1.0.0-beta.x", "1:1.0~rc1", "1.0^git1", "1!2.0", "r09", "Hoxton.SR3"])(
    "but %j is one",
    (text) => expect(whyNotVersion(text)).toBeUndefined(),
  );
});

// Few digits and words, so that equal and nearly equal versions meet often.
const WELL_FORMED = {
  npm: /^[01]\.[01]\.[012](-(a|b|0|1|10)(\.(a|0|1)){0,2})?(\+x)?$/,
  NuGet: /^[01](\.[01]){1,3}(-(a|A|b|1)(\.(a|1))?)?$/,
  PyPI: /^(1!)?[01](\.[01]){0,2}((a|b|rc)[01])?(\.post[01])?(\.dev[01])?(\+(a|1))?$/,
  Maven: /^[12](\.[01]){0,2}([.-](alpha|M|RC|SNAPSHOT|Final|sp|jre)[12]?|-[12])?$/,
  RubyGems: /^[01](\.[01]){0,2}([.-]?(a|rc|pre)[01]?)?$/,
  Packagist: /^v?[01](\.[01]){0,3}(-(dev|alpha|beta|RC|p)[12]?)?$/,
  Debian: /^([01]:)?[01][01a.+~]{0,4}(-[01][a~+]?)?$/,
  Alpine: /^[01](\.(0|1|01|10)){0,2}[ab]?(_(rc|git|p)[01]?)?(-r[01])?$/,
  "Red Hat": /^([01]:)?[01][01a.~^]{0,4}(-[01](\.el8)?)?$/,
};

it.each(Object.entries(WELL_FORMED))("%s is a total order", (ecosystem, pattern) => {
  const ordering = orderingOf(ecosystem);
  fc.assert(
    fc.property(fc.array(fc.stringMatching(pattern), { minLength: 20, maxLength: 20 }), (texts) => {
      const sorted = texts.map((text) => ordering.parse(text)).sort(ordering.compare);
      expect(sorted).not.toContain(undefined);
      // An order is total if it agrees, for every pair, with the ranks that sorting gives.
      const ranks = [0];
      for (let at = 1; at < sorted.length; at++) {
        ranks.push(ranks[at - 1] + (ordering.compare(sorted[at - 1], sorted[at]) === 0 ? 0 : 1));
      }
      const agrees = (a, i) =>
        sorted.every((b, j) => Math.sign(ordering.compare(a, b)) === Math.sign(ranks[i] - ranks[j]));
      return sorted.every(agrees);
    }),
  );
});

it.each(Object.keys(WELL_FORMED))("%s takes any text without throwing", (ecosystem) => {
  const ordering = orderingOf(ecosystem);
  const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.stringMatching(/^[0-9a-z.:~+_-]{0,12}$/));
  fc.assert(
    fc.property(text, (typed) => {
      const version = parseVersion(ordering, typed);
      return version === undefined || ordering.compare(version, version) === 0;
    }),
  );
});

const EXCEPTIONS = {
  "not valid for apk, and so undecided here": [
    ...["1-r-0 < 1-r0", "1-r2 > 1-r-1", "1-r0-1 = 1-r-2", "1-ruff2 = 1-ruff1", "1-r0-ruff2 = 1-r0-ruff1"],
    ...["1.2_cvs1 > 1.2_blah", "1 > .1", "a < b", "c = c", "23_foo > 4_beta"],
  ],
  "not valid for apk: the stray dot is read as one more number": ["0.8.21.r2 < 0.8.21r2"],
  "Maven since 3.8.7 reads a dot before a qualifier as a hyphen, and gives the opposite order": [
    ...["1.0.0-RC16 < 1.0.0.RC8-beta", "6.1.12.rc5 < 6.1.12rc1", "1.0.0rc0 < 1.0.beta8"],
    ...["1.1.31", "1.2.31", "1.2.67"].map((release) => `${release}.sec10 < ${release}_noneautotype`),
  ],
  "Composer normalises case, missing zeros and -stable before it compares; the cases are PHP's bare function": [
    ...["v1.9.0-ALPHA.1 = v1.9.0-BETA.1", "v1.9.0-ALPHA.2 = v1.9.0-BETA.2", "5.1.0-stable < 5.1.0-beta2"],
    ...["v6.5 < v6.5.0-beta-0", "v6.6 < v6.6.0-beta", "1.0.0 > 1.0"],
  ],
};

describeWith({ shared: "data/vectors/versions" }, "osv-scalibr's cases", () => {
  it.each(["alpine", "debian", "maven", "nuget", "packagist", "pypi", "redhat", "rubygems", "semver"])("%s", (name) => {
    const cases = readdirSync(sharedPath("data/vectors/versions"))
      .filter((file) => file.startsWith(name))
      .flatMap((file) => readFileSync(sharedPath("data/vectors/versions", file), "utf8").split("\n"))
      .filter((line) => line !== "" && !line.includes("#"));
    const failed = cases.filter((line) => !holds(name === "semver" ? "npm" : name, ...line.split(" ")));
    expect(failed.filter((line) => !Object.values(EXCEPTIONS).flat().includes(line))).toEqual([]);
    expect(1 - failed.length / cases.length).toBeGreaterThanOrEqual(0.998);
  });
});
