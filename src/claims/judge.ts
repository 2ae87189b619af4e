import { percent } from "../core/score.ts";
import type { Claim } from "./claim.ts";
import type { Facts, Fix, Recorded } from "./evidence.ts";
import type { Statement } from "./statement.ts";

export type Verdict = Pick<Claim, "status" | "evidence_id" | "recorded">;
type Of<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;

const UNSUPPORTED: Verdict = { status: "unsupported", evidence_id: null, recorded: null };
const MAX_LISTED = 6;
/** For the error of binary fractions, so that a figure on the edge of its rounding is inside. */
const TINY = 1e-9;

export function judge(statement: Statement, facts: Facts): Verdict {
  switch (statement.kind) {
    case "cvss":
      return judgeCvss(statement, facts);
    case "epss":
      return judgeEpss(statement, facts);
    case "kev":
      return judgeKev(statement, facts);
    case "fixed_version":
      return judgeFix(statement, facts);
  }
}

/** Supported if any record agrees, since a conversation may span an update. Else contradicted by all that there are. */
function compare<Value>(
  { name }: Facts,
  records: Recorded<Value>[],
  agrees: (value: Value) => boolean,
  describe: (value: Value) => string,
): Verdict {
  const agreeing = records.find(({ value }) => agrees(value));
  const shown = agreeing ? [agreeing] : records;
  const values = [...new Set(shown.map(({ value }) => describe(value)))];
  if (!shown[0]) return UNSUPPORTED;
  return {
    status: agreeing ? "supported" : "contradicted",
    evidence_id: shown[0].evidenceId,
    recorded: `${values.slice(0, MAX_LISTED).join("; ")}${values.length > MAX_LISTED ? "; …" : ""} (${name})`,
  };
}

/** Any author's score will do. A version of CVSS that the evidence lacks cannot be contradicted by another. */
function judgeCvss({ score, majorVersion }: Of<"cvss">, facts: Facts): Verdict {
  const scored = facts.scores.filter(({ value }) => value !== null);
  const verdict = compare(
    facts,
    scored.length > 0 ? scored : facts.scores,
    (value) => value?.score === score,
    (value) => (value ? `${value.score.toFixed(1)} in CVSS ${value.version}, by ${value.source}` : "unscored"),
  );
  const lacksVersion = scored.length > 0 && !scored.some(({ value }) => value?.version.startsWith(majorVersion ?? ""));
  return verdict.status === "contradicted" && lacksVersion ? { ...verdict, status: "unsupported" } : verdict;
}

function judgeEpss({ measure, readings }: Of<"epss">, facts: Facts): Verdict {
  return compare(
    facts,
    facts.epss,
    (epss) =>
      epss !== null &&
      readings.some(({ atLeast, below }) => epss[measure] >= atLeast - TINY && epss[measure] < below - TINY),
    (epss) => (epss ? `EPSS ${percent(epss.score)}, percentile ${percent(epss.percentile)}` : "no EPSS score"),
  );
}

/** "Not in KEV" is never supported by a catalogue that was not loaded. */
function judgeKev({ listed, addedOn }: Of<"kev">, facts: Facts): Verdict {
  const known = facts.kev.flatMap(({ value, evidenceId }) => (value === "unknown" ? [] : [{ value, evidenceId }]));
  if (known.length === 0 && facts.kev[0]) {
    return { ...UNSUPPORTED, evidence_id: facts.kev[0].evidenceId, recorded: `KEV status unknown (${facts.name})` };
  }
  return compare(
    facts,
    known,
    (kev) => (kev === null ? !listed : listed && (addedOn === undefined || kev.date_added.startsWith(addedOn))),
    (kev) => (kev ? `in KEV since ${kev.date_added}` : "not in KEV"),
  );
}

function judgeFix({ version, isAdvice, product }: Of<"fixed_version">, facts: Facts): Verdict {
  const all = [...facts.fixes, ...facts.safeVersions];
  // A fix belongs to its product: another's is no support where the sentence names this one right before the version.
  const named = all.filter(({ value }) => value.product !== null && endsWithName(product, value.product));
  const relevant = named.length > 0 ? [...named, ...all.filter(({ value }) => value.product === null)] : all;
  const describe = (fix: Fix): string => `fixed in ${[fix.product, fix.version].filter(Boolean).join(" ")}`;
  const verdict = compare(facts, relevant, (fix) => order(fix.version, version) === 0, describe);
  // Advice is wrong only if it stops short of its own line's fix. A later version may be sound, but is not in evidence.
  const ofLine = relevant.filter(({ value }) => Number.parseInt(value.version, 10) === Number.parseInt(version, 10));
  const stopsShort = ofLine.length > 0 && ofLine.every(({ value }) => order(version, value.version) < 0);
  return verdict.status === "contradicted" && isAdvice && !stopsShort ? { ...verdict, status: "unsupported" } : verdict;
}

function endsWithName(words: string, product: string): boolean {
  const spaced = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[\s_-]+/g, " ")
      .trim()}`;
  return spaced(words.replace(/(?:\b(?:la|version|release) )+$/, "")).endsWith(spaced(product));
}

/** Rough, and enough here: 2.15 is 2.15.0, and numbers compare as numbers. No verdict of "affected" rests on it. */
function order(a: string, b: string): number {
  const [left, right] = [a, b].map(
    (version) =>
      version
        .toLowerCase()
        .replace(/^v/, "")
        .match(/\d+|[a-z]+/g) ?? [],
  );
  for (let at = 0; at < Math.max(left?.length ?? 0, right?.length ?? 0); at++) {
    const [x, y] = [left?.[at] ?? "0", right?.[at] ?? "0"];
    const difference = Number(x) - Number(y);
    if (difference) return difference;
    if (Number.isNaN(difference) && x !== y) return x < y ? -1 : 1;
  }
  return 0;
}
