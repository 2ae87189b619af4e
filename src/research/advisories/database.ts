import { HOUR_MS } from "../../core/limits.ts";
import { worded } from "../../core/message.ts";
import type { Doubt } from "../../core/outcome.ts";
import { Failure, unavailable } from "../../core/problem.ts";
import type { Source } from "../../core/source.ts";
import type { Upstream } from "../../net/upstream.ts";
import { type EcosystemRelease, ecosystemName } from "../../versions/ecosystems.ts";
import { isWithinRelease, ubuntuArchive } from "../../versions/releases.ts";
import { remembering } from "../../versions/remembering.ts";
import { doubtOfCoverage, WITNESS_PACKAGES } from "./coverage.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";
import type { OsvMirrorReader } from "./mirror.ts";

/** OSV's listings of some packages of one ecosystem, and where they came from. */
export interface FoundListings {
  /** Includes packages whose names differ in case alone. */
  listings(name: string): Listing[];
  inAnyRelease(name: string): Listing[];
  isMirrored: boolean;
  source: Source;
  /** Set for a release that OSV does not track, in which every package would look clean. Rejects as `listingsFor` does. */
  doubtOfCoverage(): Promise<Doubt | undefined>;
}

type Found = Pick<FoundListings, "listings" | "source">;

/** OSV's data: from the mirror where it has the ecosystem, and otherwise from the API. */
export interface OsvDatabase {
  mirror: OsvMirrorReader;
  /** Rejects with `unavailable` when neither can answer for all of `names`. */
  listingsFor(
    ecosystemRelease: EcosystemRelease,
    names: readonly string[],
    signal: AbortSignal,
    /** Has the API asked about all of a distribution, as a special build's records may be under any of its archives. */
    isSpecialBuild?: boolean,
  ): Promise<FoundListings>;
}

const QUERIES_AT_ONCE = 8;
const WITNESSES_KEPT_MS = HOUR_MS;
const MAX_RELEASES_NAMED = 30;
/** The mirror finds these packages under any spelling that their registry takes, and the API does not. */
const SPELT_MANY_WAYS = ["NuGet", "Go", "crates.io"];

export function osvDatabase(mirror: OsvMirrorReader, api: Upstream): OsvDatabase {
  const fetchedWitnesses = new Map<string, { listings: Listing[]; until: number }>();

  async function witnessesFromApi({ ecosystem }: EcosystemRelease, signal: AbortSignal): Promise<Listing[]> {
    const kept = fetchedWitnesses.get(ecosystem.name);
    if (kept && kept.until > Date.now()) return kept.listings;
    const found = await fromApi(api, { ecosystem, release: null }, WITNESS_PACKAGES, signal);
    const listings = WITNESS_PACKAGES.flatMap(found.listings);
    fetchedWitnesses.set(ecosystem.name, { listings, until: Date.now() + WITNESSES_KEPT_MS });
    return listings;
  }

  return {
    mirror,
    async listingsFor(ecosystemRelease, names, signal, isSpecialBuild) {
      const mirrored = fromMirror(mirror, ecosystemRelease);
      const sent = isSpecialBuild ? { ...ecosystemRelease, release: null } : ecosystemRelease;
      const { listings: inAnyRelease, source } = mirrored ?? (await fromApi(api, sent, names, signal));
      const listings = (name: string): Listing[] => withinRelease(inAnyRelease(name), ecosystemRelease);
      return {
        listings,
        inAnyRelease,
        isMirrored: mirrored !== undefined,
        source,
        async doubtOfCoverage() {
          if (!ecosystemRelease.release) return undefined;
          return doubtOfCoverage(ecosystemRelease, {
            witnesses: mirrored
              ? WITNESS_PACKAGES.flatMap(inAnyRelease)
              : await witnessesFromApi(ecosystemRelease, signal),
            isNamed: mirrored !== undefined || names.some((name) => listings(name).length > 0),
          });
        },
      };
    },
  };
}

function fromMirror(mirror: OsvMirrorReader, ecosystemRelease: EcosystemRelease): Found | undefined {
  const { ecosystem, release } = ecosystemRelease;
  const mirrored = mirror.ecosystem(ecosystem.name);
  if (!mirrored) return undefined;
  if (release && mirrored.releases.length > 0 && !mirrored.releases.some((known) => isWithinRelease(known, release))) {
    const releases = mirrored.releases.slice(-MAX_RELEASES_NAMED);
    throw unavailable(messages.release_not_covered({ ecosystem: ecosystemName(ecosystemRelease), releases }), {
      rule: "release_not_covered",
    });
  }
  // A verdict asks for one name several times.
  return { listings: remembering((name) => mirror.listings(ecosystem, name)), source: mirrored.source };
}

async function fromApi(
  api: Upstream,
  ecosystemRelease: EcosystemRelease,
  names: readonly string[],
  signal: AbortSignal,
): Promise<Found> {
  const { fetchListings, namesWithRecords } = await import("./api.ts");
  const limit = (await import("p-limit")).default(QUERIES_AT_ONCE);
  const { name: ecosystem } = ecosystemRelease.ecosystem;
  const byName = new Map<string, Listing[]>();
  try {
    for (const archive of archivesOf(ecosystemRelease)) {
      const asked = names.length > QUERIES_AT_ONCE ? await namesWithRecords(api, archive, names, signal) : names;
      await limit.map(asked, async (name) => {
        const fetched = await fetchListings(api, archive, name, signal);
        byName.set(name, withoutRepeats(byName.get(name) ?? [], fetched));
      });
    }
  } catch (error) {
    limit.clearQueue();
    if (!(error instanceof Failure) || error.code !== "unavailable") throw error;
    const remedy = ecosystemRelease.ecosystem.release
      ? messages.mirror_distribution({ ecosystem })
      : messages.mirror_it();
    throw unavailable(
      messages.advisories_unknown({ ecosystem: ecosystemName(ecosystemRelease), cause: error.explanation, remedy }),
      { rule: error.rule, cause: error },
    );
  }
  const detail = messages.api_asked({ ecosystem, needs_exact_name: SPELT_MANY_WAYS.includes(ecosystem) });
  return {
    listings: (name) => byName.get(name) ?? [],
    source: { name: "osv", status: "ok", fetched_at: new Date().toISOString(), ...worded("detail", detail) },
  };
}

/** OSV's API takes Ubuntu Pro for a release of its own. */
function archivesOf({ ecosystem, release }: EcosystemRelease): EcosystemRelease[] {
  const archive = ecosystem.name === "Ubuntu" ? ubuntuArchive(release ?? "") : undefined;
  const hasPro = archive && !archive.variant && release?.endsWith(":LTS");
  const releases = hasPro ? [`${archive.series}:LTS`, `Pro:${archive.series}:LTS`] : [release];
  return releases.map((one) => ({ ecosystem, release: one }));
}

function withoutRepeats(earlier: Listing[], later: Listing[]): Listing[] {
  const ids = new Set(earlier.map(({ details }) => details().id));
  return ids.size === 0 ? later : [...earlier, ...later.filter(({ details }) => !ids.has(details().id))];
}

function withinRelease(listings: Listing[], { release: asked }: EcosystemRelease): Listing[] {
  if (!asked) return listings;
  return listings
    .map((listing) => ({
      ...listing,
      branches: listing.branches.filter(({ release }) => !release || isWithinRelease(release, asked)),
    }))
    .filter(({ branches }) => branches.length > 0);
}
