import { allWorded, joined, type Message } from "../../core/message.ts";
import { invalidInput } from "../../core/problem.ts";
import { NO_UPGRADE } from "../../core/upgrade.ts";
import { type Ecosystem, ecosystemName, packageKey } from "../../versions/ecosystems.ts";
import { applicableTo } from "./applicable.ts";
import type { FoundListings, OsvDatabase } from "./database.ts";
import type { Listing } from "./listing.ts";
import { matcherFor } from "./match.ts";
import { messages } from "./messages.ts";
import { type Question, readQuestion, type TypedQuestion } from "./question.ts";
import type { AdvisoryList } from "./schema.ts";
import { addExploitation, type Exploitation, mostUrgentFirst } from "./urgency.ts";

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
      requireWholeName(question, database);
      const found = await database.listingsFor(ecosystemRelease, [name], signal);
      const alike = found.listings(name);
      const exact = exactlyNamed(alike, ecosystemRelease.ecosystem, name);
      const listings = exact.length > 0 ? exact : alike;
      const { affected, undecided } = applicableTo(listings, ecosystemRelease.ecosystem.ordering, version);
      const sources = addExploitation([...affected, ...undecided], exploitation);
      return {
        package: { ecosystem: ecosystemName(ecosystemRelease), name: listings[0]?.name ?? name, version },
        outcome: null,
        ...NO_UPGRADE,
        data: affected.sort(mostUrgentFirst).slice(0, MAX_ADVISORIES),
        total: affected.length,
        undecided: undecided.sort(mostUrgentFirst).slice(0, MAX_ADVISORIES),
        undecided_total: undecided.length,
        ...allWorded("notes", [...nameNotes(question, exact, found), ...versionNotes(question), REACHABILITY_NOTE]),
        sources: [found.source, ...sources],
      };
    },
  };
}

/** Leaves out the packages that differ in case, where the ecosystem tells those apart. */
export function exactlyNamed(listings: Listing[], ecosystem: Ecosystem, name: string): Listing[] {
  const key = packageKey(ecosystem, name);
  return listings.filter((listing) => packageKey(ecosystem, listing.name) === key);
}

const TWO_PART_NAMES = new Map([
  ["Maven", { separator: ":", incomplete: messages.maven_name_incomplete }],
  ["Packagist", { separator: "/", incomplete: messages.packagist_name_incomplete }],
]);

/** Half a name would match nothing, and read as an all-clear. */
function requireWholeName({ ecosystemRelease: { ecosystem }, name }: Question, { mirror }: OsvDatabase): void {
  const form = TWO_PART_NAMES.get(ecosystem.name);
  if (!form || name.includes(form.separator) || mirror.listings(ecosystem, name).length > 0) return;
  const similar = mirror.namesEndingIn(ecosystem, form.separator + name.toLowerCase());
  throw invalidInput(form.incomplete({ similar }));
}

function nameNotes({ ecosystemRelease, name }: Question, exact: readonly Listing[], found: FoundListings): Message[] {
  if (exact.length > 0) return [];
  const [other] = found.listings(name);
  if (other) return [messages.name_differs_in_case({ name, found: other.name })];
  const notes = [messages.name_not_listed({ ecosystem: ecosystemName(ecosystemRelease) })];
  if (ecosystemRelease.ecosystem.release) notes.push(messages.use_source_package());
  if (ecosystemRelease.ecosystem.name === "Go") notes.push(messages.use_module_path());
  return notes;
}

function versionNotes({ ecosystemRelease: { ecosystem, release }, version }: Question): Message[] {
  if (version === null) return [];
  const { fault } = matcherFor(ecosystem.ordering, version);
  if (fault) return [joined(fault, messages.use_exact_version())];
  if (ecosystem.release && !release) return [messages.no_release_named({ ecosystem: ecosystem.name })];
  const isShort = ["npm", "Go", "crates.io"].includes(ecosystem.name) && /^\d+(\.\d+)?$/.test(version);
  if (!isShort) return [];
  return [messages.version_completed({ version, read_as: `${version}${version.includes(".") ? ".0" : ".0.0"}` })];
}
