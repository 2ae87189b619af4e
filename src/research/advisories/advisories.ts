import { invalidInput } from "../../core/problem.ts";
import { type Ecosystem, ecosystemName, packageKey } from "../../versions/ecosystems.ts";
import { applicableTo } from "./applicable.ts";
import type { FoundListings, OsvDatabase } from "./database.ts";
import type { Listing } from "./listing.ts";
import { matcherFor } from "./match.ts";
import { type Question, readQuestion, type TypedQuestion } from "./question.ts";
import type { AdvisoryList } from "./schema.ts";
import { addExploitation, type Exploitation, mostUrgentFirst } from "./urgency.ts";

export const MAX_ADVISORIES = 50;

export const REACHABILITY_NOTE =
  "This is what OSV lists for the name and version. Whether the vulnerable code is reachable in your build is still yours to show.";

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
        data: affected.sort(mostUrgentFirst).slice(0, MAX_ADVISORIES),
        total: affected.length,
        undecided: undecided.sort(mostUrgentFirst).slice(0, MAX_ADVISORIES),
        undecided_total: undecided.length,
        notes: [...nameNotes(question, exact, found), ...versionNotes(question), REACHABILITY_NOTE],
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

/** Half a name would match nothing, and read as an all-clear. */
function requireWholeName({ ecosystemRelease: { ecosystem }, name }: Question, { mirror }: OsvDatabase): void {
  const form = { Maven: "group:artifact", Packagist: "vendor/package" }[ecosystem.name];
  const separator = form?.match(/\W/)?.[0];
  if (!separator || name.includes(separator) || mirror.listings(ecosystem, name).length > 0) return;
  const known = mirror.namesEndingIn(ecosystem, separator + name.toLowerCase());
  const hint = known.length > 0 ? ` Did you mean ${known.join(" or ")}?` : "";
  throw invalidInput(`A ${ecosystem.name} package is named ${form}.${hint}`);
}

function nameNotes({ ecosystemRelease, name }: Question, exact: readonly Listing[], found: FoundListings): string[] {
  if (exact.length > 0) return [];
  const [other] = found.listings(name);
  if (other) return [`OSV has nothing under "${name}". This is for "${other.name}", which differs in case.`];
  const notes = [
    `OSV lists nothing under this name in ${ecosystemName(ecosystemRelease)}, at any version. Check its spelling.`,
  ];
  if (ecosystemRelease.ecosystem.release)
    notes.push("Distributions file advisories under the source package: openssl, not libssl3.");
  if (ecosystemRelease.ecosystem.name === "Go")
    notes.push('Go advisories name the whole module path, or "stdlib" for Go itself.');
  return notes;
}

function versionNotes({ ecosystemRelease: { ecosystem, release }, version }: Question): string[] {
  if (version === null) return [];
  const { fault } = matcherFor(ecosystem.ordering, version);
  if (fault) return [`${fault} Ask again with the exact version that is installed.`];
  if (ecosystem.release && !release) {
    return [
      `No release was named, so the ranges of every ${ecosystem.name} release were applied. Each has its own fixes.`,
    ];
  }
  const isShort = ["npm", "Go", "crates.io"].includes(ecosystem.name) && /^\d+(\.\d+)?$/.test(version);
  return isShort ? [`${version} was read as ${version}${version.includes(".") ? ".0" : ".0.0"}.`] : [];
}
