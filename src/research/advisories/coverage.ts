import { DAY_MS } from "../../core/limits.ts";
import type { Doubt } from "../../core/outcome.ts";
import { type EcosystemRelease, ecosystemName } from "../../versions/ecosystems.ts";
import { mayBeCurrent } from "../../versions/release-calendar.ts";
import { isWithinRelease } from "../../versions/releases.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";

/** Every release ships these, and each has several flaws a year, so their records show which releases are tracked. */
export const WITNESS_PACKAGES = ["curl", "openssl"];

/** These record each flaw for all their releases at once. The others' errata come too seldom for a gap to mean much. */
const RECORDS_EACH_FLAW = ["Debian", "Ubuntu", "Alpine"];
const MAX_GAP_MS = 180 * DAY_MS;
const MAX_RECORDS_MISSED = 6;

export interface CoverageEvidence {
  /** The witnesses' listings, in all releases. */
  witnesses: readonly Listing[];
  /** Whether any other record is known to name the release. */
  isNamed: boolean;
}

/** Why finding nothing in this release would mean nothing. It is judged by the data's own dates, so no list goes stale. */
export function doubtOfCoverage(asked: EcosystemRelease, { witnesses, isNamed }: CoverageEvidence): Doubt | undefined {
  const { ecosystem, release } = asked;
  if (!release) return undefined;
  const dated = witnesses.map(({ branches, details }) => ({
    isOwn: branches.some((branch) => !branch.release || isWithinRelease(branch.release, release)),
    time: Date.parse(details().published ?? "") || 0,
  }));
  const own = dated.filter(({ isOwn }) => isOwn).map(({ time }) => time);
  const next = messages.ask_distribution();
  const uncovered = { reason: messages.release_unlisted({ ecosystem: ecosystemName(asked) }), next };
  // A partial copy of OSV has too few records of the witnesses to tell by.
  const isTelling = dated.length > MAX_RECORDS_MISSED;
  if (own.length === 0) {
    if (isNamed) return isTelling && RECORDS_EACH_FLAW.includes(ecosystem.name) ? uncovered : undefined;
    return isTelling || !mayBeCurrent(ecosystem.name, release, new Date()) ? uncovered : undefined;
  }
  const last = Math.max(...own);
  const missed = dated.filter(({ time }) => time > last);
  const hasLapsed = missed.length > MAX_RECORDS_MISSED && missed.some(({ time }) => time - last > MAX_GAP_MS);
  if (!hasLapsed || last === 0 || !RECORDS_EACH_FLAW.includes(ecosystem.name)) return undefined;
  const month = new Date(last).toISOString().slice(0, 7);
  return { reason: messages.release_lapsed({ ecosystem: ecosystemName(asked), month }), next };
}
