import { compareLists, compareValues, type Ordering, type Part, toPart, wordsBeforeNumbers } from "./ordering.ts";

type PythonVersion = Pep440 | { legacy: string[] };

interface Pep440 {
  epoch: bigint;
  release: bigint[];
  /** The pre-release phase and its number, the post-release, and the development release. */
  stage: number[];
  local: Part[];
}

const PEP_440 = new RegExp(
  "^v?(?:(?<epoch>\\d+)!)?(?<release>\\d+(?:\\.\\d+)*)" +
    "(?:[-_.]?(?<phase>alpha|a|beta|b|preview|pre|c|rc)[-_.]?(?<pre>\\d*))?" +
    "(?:-(?<barePost>\\d+)|[-_.]?(?:post|rev|r)[-_.]?(?<post>\\d*))?" +
    "(?:[-_.]?dev[-_.]?(?<dev>\\d*))?" +
    "(?:\\+(?<local>[a-z\\d]+(?:[-_.][a-z\\d]+)*))?$",
);

const PHASES: Record<string, number> = { a: 1, alpha: 1, b: 2, beta: 2, c: 3, rc: 3, pre: 3, preview: 3 };
const DEVELOPMENT_PHASE = 0;
const FINAL_PHASE = 4;

/** PEP 440. Older forms, which PyPI still holds, come below all others, in the order that setuptools gave them. */
export const pypi: Ordering<PythonVersion> = {
  parse(text) {
    const lower = text.toLowerCase();
    return parsePep440(lower) ?? { legacy: legacyParts(lower) };
  },

  compare(a, b) {
    if ("legacy" in a) return "legacy" in b ? compareLists(a.legacy, b.legacy, compareValues) : -1;
    if ("legacy" in b) return 1;
    return (
      compareValues(a.epoch, b.epoch) ||
      compareLists(a.release, b.release, compareValues, 0n) ||
      compareLists(a.stage, b.stage, compareValues) ||
      compareLists(a.local, b.local, wordsBeforeNumbers)
    );
  },

  // PEP 440 has "== 2.1.0" and "<= 2.1.0" hold for 2.1.0+cpu.
  releaseOf: (version) => ("local" in version && version.local.length > 0 ? { ...version, local: [] } : version),
};

function parsePep440(text: string): Pep440 | undefined {
  const {
    epoch = 0,
    release,
    phase,
    pre = 0,
    barePost,
    post = barePost,
    dev,
    local,
  } = PEP_440.exec(text)?.groups ?? {};
  if (release === undefined) return undefined;
  const isOnlyDevelopment = dev !== undefined && post === undefined;
  return {
    epoch: BigInt(epoch),
    release: release.split(".").map(BigInt),
    stage: [
      PHASES[phase ?? ""] ?? (isOnlyDevelopment ? DEVELOPMENT_PHASE : FINAL_PHASE),
      Number(pre),
      post === undefined ? -Infinity : Number(post),
      dev === undefined ? Infinity : Number(dev),
    ],
    local: local?.split(/[-_.]/).map(toPart) ?? [],
  };
}

const LEGACY_WORDS = new Map(Object.entries({ pre: "c", preview: "c", rc: "c", dev: "@", "-": "final-" }));
const LEGACY_ZERO = "00000000";

/** Parts that compare as text: numbers are padded, and words are starred so that they come before any number. */
function legacyParts(text: string): string[] {
  const parts: string[] = [];
  const pieces = text.split(/(\d+|[a-z]+|\.|-)/).filter((piece) => piece !== "" && piece !== ".");
  for (const piece of [...pieces, "final"]) {
    if (/^\d/.test(piece)) {
      parts.push(piece.padStart(LEGACY_ZERO.length, "0"));
      continue;
    }
    const word = `*${LEGACY_WORDS.get(piece) ?? piece}`;
    while (word < "*final" && parts.at(-1) === "*final-") parts.pop();
    while (parts.at(-1) === LEGACY_ZERO) parts.pop();
    parts.push(word);
  }
  return parts;
}
