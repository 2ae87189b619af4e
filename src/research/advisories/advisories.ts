import { allWorded, joined, type Message } from "../../core/message.ts";
import { type Doubt, outcomeOf } from "../../core/outcome.ts";
import { type Ecosystem, ecosystemName, needsRelease } from "../../versions/ecosystems.ts";
import type { OsvDatabase } from "./database.ts";
import type { Listing } from "./listing.ts";
import { allSpans, matcherFor } from "./match.ts";
import { messages } from "./messages.ts";
import { requireWholeName } from "./names/incomplete.ts";
import { doubtsOfTypedName } from "./names/typed.ts";
import { type Question, readQuestion, type TypedQuestion } from "./question.ts";
import type { AdvisoryList, UndecidedAdvisory } from "./schema.ts";
import { addExploitation, type Exploitation, mostUrgentFirst } from "./urgency.ts";
import { type AskedPackage, describeDoubt, judgeFor } from "./verdict.ts";

export const MAX_ADVISORIES = 50;

export const REACHABILITY_NOTE = messages.reachability();

export interface Advisories {
  query(typed: TypedQuestion, signal: AbortSignal): Promise<AdvisoryList>;
  /** Whether a question about this ecosystem is answered without the network. */
  isMirrored(ecosystem: Ecosystem): boolean;
}

export function createAdvisories(database: OsvDatabase, exploitation: Exploitation): Advisories {
  return {
    isMirrored: ({ name }) => database.mirror.ecosystem(name) !== undefined,

    async query(typed, signal) {
      const question = readQuestion(typed);
      const { ecosystemRelease, name, version } = question;
      requireWholeName(question, database.mirror);
      const { certainty, binary, lacksEpoch } = typed.evidence ?? { certainty: "unsure" };
      const asked: AskedPackage = { name, version, certainty, lacksEpoch, alsoNamed: binary ? [binary] : [] };
      const { source, catalogue, listings, verdictOn } = await judgeFor(database, ecosystemRelease, [asked], signal);
      const otherCase = catalogue.isListed(name) ? undefined : listings(name)[0]?.name;
      const named = { ...asked, name: otherCase ?? name };
      const verdict = verdictOn(named);
      const { affected, undecided, upgradeTo } = verdict;
      const left = upgradeTo && verdictOn({ ...named, version: upgradeTo });

      const isUnlisted = !verdict.isResolved && !catalogue.isListed(verdict.name);
      const missing = [
        ...verdict.doubts,
        ...(certainty && isUnlisted && verdict.doubts.length === 0
          ? await doubtsOfTypedName(question, catalogue, database, signal)
          : []),
      ];
      const own = listings(verdict.name);
      const doubts = [...missing, ...versionDoubts(question, own, missing.length > 0 ? [] : undecided)];
      const isAffected = affected.length > 0;
      const hasOutcome = version !== null || (!isAffected && doubts.length > 0);
      const notes = [
        ...(otherCase ? [messages.name_differs_in_case({ name, found: otherCase })] : []),
        ...verdict.notes,
        ...(isUnlisted ? unlistedNotes(question, certainty !== undefined) : []),
        // An outcome of "affected" has no room for what else may have been missed.
        ...(isAffected ? missing.map(describeDoubt) : []),
        ...versionNotes(question),
        REACHABILITY_NOTE,
      ];
      const sources = addExploitation([...affected, ...undecided], exploitation);
      return {
        package: { ecosystem: ecosystemName(ecosystemRelease), name: own[0]?.name ?? verdict.name, version },
        outcome: hasOutcome ? outcomeOf({ isAffected, doubts, sources: [source] }) : null,
        upgrade_to: upgradeTo,
        upgrade_leaves: left ? [...left.affected, ...left.undecided].map(({ id }) => id) : [],
        data: affected.sort(mostUrgentFirst).slice(0, MAX_ADVISORIES),
        total: affected.length,
        undecided: undecided.sort(mostUrgentFirst).slice(0, MAX_ADVISORIES),
        undecided_total: undecided.length,
        ...allWorded("notes", notes),
        sources: [source, ...sources],
      };
    },
  };
}

function unlistedNotes({ ecosystemRelease }: Question, mayBePart: boolean): Message[] {
  const notes = [messages.name_not_listed({ ecosystem: ecosystemName(ecosystemRelease) })];
  if (!mayBePart) return notes;
  if (ecosystemRelease.ecosystem.namesSources) notes.push(messages.use_source_package());
  if (ecosystemRelease.ecosystem.name === "Go") notes.push(messages.use_module_path());
  return notes;
}

function versionDoubts(
  question: Question,
  listings: readonly Listing[],
  undecided: readonly UndecidedAdvisory[],
): Doubt[] {
  const { ecosystemRelease, version } = question;
  if (version === null) return [];
  const { fault } = matcherFor(ecosystemRelease.ecosystem.ordering, version);
  if (fault) return [{ reason: fault, next: messages.use_exact_version() }];
  const doubts: Doubt[] = [];
  if (undecided.length > 0)
    doubts.push({
      reason: messages.some_undecided({ count: undecided.length, version }),
      next: messages.read_undecided(),
    });
  if (isShort(question) && startsWithin(listings, version))
    doubts.push({ reason: messages.series_partly_affected({ version }), next: messages.use_exact_version() });
  if (needsRelease(ecosystemRelease))
    doubts.push({
      reason: messages.release_unknown({ ecosystem: ecosystemRelease.ecosystem.name }),
      next: messages.name_release(),
    });
  return doubts;
}

function versionNotes(question: Question): Message[] {
  const { ecosystemRelease, version } = question;
  if (version === null) return [];
  const { fault } = matcherFor(ecosystemRelease.ecosystem.ordering, version);
  if (fault) return [joined(fault, messages.use_exact_version())];
  if (needsRelease(ecosystemRelease))
    return [messages.no_release_named({ ecosystem: ecosystemRelease.ecosystem.name })];
  if (!isShort(question)) return [];
  return [messages.version_completed({ version, read_as: `${version}${version.includes(".") ? ".0" : ".0.0"}` })];
}

/** These registries' versions have three numbers, so one with fewer may stand for a whole series. */
function isShort({ ecosystemRelease: { ecosystem }, version }: Question): boolean {
  return ["npm", "Go", "crates.io"].includes(ecosystem.name) && /^\d+(\.\d+)?$/.test(version ?? "");
}

function startsWithin(listings: readonly Listing[], series: string): boolean {
  return allSpans(listings.flatMap(({ branches }) => branches))
    .flatMap(({ interval, versions = [] }) => interval?.introduced ?? versions)
    .some((start) => start.startsWith(`${series}.`));
}
