import { compareLists, compareValues, numbersBeforeWords, type Ordering, type Part, toPart } from "./ordering.ts";

interface Semver {
  release: bigint[];
  prerelease: Part[];
}

// Wider than SemVer 2.0, as the registries are: "v1.2", NuGet's fourth number, and early npm's "1.0.0beta".
const VERSION = /^v?(\d+(?:\.\d+)*)(?:(?:-|\.?(?=[a-z]))([\w.-]+))?(?:\+[\w.+-]*)?$/i;

/** SemVer 2.0, section 11: npm, Go and crates.io among others. Build metadata does not count. */
export const semver: Ordering<Semver> = {
  parse(text) {
    const [, release, prerelease] = VERSION.exec(text) ?? [];
    if (release === undefined) return undefined;
    return { release: release.split(".").map(BigInt), prerelease: prerelease?.split(".").map(toPart) ?? [] };
  },

  compare(a, b) {
    const byRelease = compareLists(a.release, b.release, compareValues, 0n);
    if (byRelease !== 0) return byRelease;
    if (a.prerelease.length === 0 || b.prerelease.length === 0) return b.prerelease.length - a.prerelease.length;
    return compareLists(a.prerelease, b.prerelease, numbersBeforeWords);
  },
};

/** NuGet is SemVer without regard to case. */
export const nuget: Ordering<Semver> = {
  parse: (text) => semver.parse(text.toLowerCase()),
  compare: semver.compare,
};
