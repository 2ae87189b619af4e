/** A checked answer in plain words, for the terminal and for exports. */
import { percent } from "../core/score.ts";
import { counted, excerpt } from "../core/text.ts";
import { type Checked, Claim, type KeyFacts } from "./claim.ts";

const CONTEXT_CHARS = 60;
const MAX_PASSAGE_CHARS = 240;

interface Tally {
  claims: readonly Claim[];
  /** Null where they were not counted. */
  unchecked: Checked["unchecked"] | null;
}

/** "3 values checked (2 supported, 1 contradicted), 1 not checked." Undefined for an answer that has no value. */
export function describeTally({ claims, unchecked }: Tally): string | undefined {
  if (claims.length === 0 && unchecked?.length === 0) return undefined;
  // An id that an answer repeats is one value, not several.
  const distinct = [
    ...new Map(claims.map((each) => [[each.status, each.text, each.evidence_id, each.recorded].join(), each])).values(),
  ];
  const states = Claim.shape.status.options.flatMap((state) => {
    const count = distinct.filter(({ status }) => status === state).length;
    return count > 0 ? [`${count} ${state}`] : [];
  });
  const checked = `${counted(distinct.length, "value")} checked${states.length > 0 ? ` (${states.join(", ")})` : ""}`;
  return `${checked}, ${unchecked ? `${unchecked.length} not checked` : "and any others neither checked nor counted"}.`;
}

/** "CVE-2021-44228 (Log4Shell): CVSS 10.0 critical (v3.1) · EPSS 94% · in KEV since 2021-12-10 · fixed in log4j 2.15.0" */
export function describeKeyFacts({ id, nickname, cvss, epss, kev, kev_checked, kev_as_of, fixes }: KeyFacts): string {
  const absence = kev_checked ? `not listed in KEV${kev_as_of ? ` as of ${kev_as_of}` : ""}` : "KEV unknown";
  const fixed = fixes.map(({ product, versions }) => `${product} ${versions.join(", ")}`).join("; ");
  const facts = [
    cvss ? `CVSS ${cvss.score.toFixed(1)} ${cvss.severity.toLowerCase()} (v${cvss.version})` : "no CVSS score found",
    epss && `EPSS ${percent(epss.score)}`,
    kev ? `in KEV since ${kev.date_added}` : absence,
    kev?.ransomware === "known" && "used by ransomware",
    fixed ? `fixed in ${fixed}` : "no fixed version found",
  ];
  return `${nickname ? `${id} (${nickname})` : id}: ${facts.filter(Boolean).join(" · ")}`;
}

/** A value with the words around it on its line, because a bare "9.8" or "No" tells nothing. */
export function passageAround(answer: string, { start, end }: { start: number; end: number }): string {
  const before = answer.slice(Math.max(0, start - CONTEXT_CHARS), start).split("\n");
  const after = answer.slice(end, end + CONTEXT_CHARS).split("\n");
  const [lead = "", tail = ""] = [before.at(-1), after[0]];
  // Half a version would read as another version.
  const passage =
    (before.length === 1 && start > CONTEXT_CHARS ? lead.replace(/^\S*/, "…") : lead) +
    answer.slice(start, end) +
    (after.length === 1 && end + CONTEXT_CHARS < answer.length ? tail.replace(/\S*$/, "…") : tail);
  return excerpt(passage, MAX_PASSAGE_CHARS);
}
