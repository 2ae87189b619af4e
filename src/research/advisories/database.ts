import { worded } from "../../core/message.ts";
import { Failure, unavailable } from "../../core/problem.ts";
import type { Source } from "../../core/source.ts";
import type { Upstream } from "../../net/upstream.ts";
import { type EcosystemRelease, ecosystemName } from "../../versions/ecosystems.ts";
import { isWithinRelease } from "../../versions/releases.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";
import type { OsvMirrorReader } from "./mirror.ts";

/** OSV's listings of some packages of one ecosystem, and where they came from. */
export interface FoundListings {
  /** Includes packages whose names differ in case alone. */
  listings(name: string): Listing[];
  source: Source;
}

/** OSV's data: from the mirror where it has the ecosystem, and otherwise from the API. */
export interface OsvDatabase {
  mirror: OsvMirrorReader;
  /** Rejects with `unavailable` when neither can answer for all of `names`. */
  listingsFor(
    ecosystemRelease: EcosystemRelease,
    names: readonly string[],
    signal: AbortSignal,
  ): Promise<FoundListings>;
}

const QUERIES_AT_ONCE = 8;
const MAX_RELEASES_NAMED = 30;
/** The mirror finds these packages under any spelling that their registry takes, and the API does not. */
const SPELT_MANY_WAYS = ["NuGet", "Go", "crates.io"];

export function osvDatabase(mirror: OsvMirrorReader, api: Upstream): OsvDatabase {
  return {
    mirror,
    async listingsFor(ecosystemRelease, names, signal) {
      const { listings, source } =
        fromMirror(mirror, ecosystemRelease) ?? (await fromApi(api, ecosystemRelease, names, signal));
      return { listings: (name) => withinRelease(listings(name), ecosystemRelease), source };
    },
  };
}

function fromMirror(mirror: OsvMirrorReader, ecosystemRelease: EcosystemRelease): FoundListings | undefined {
  const { ecosystem, release } = ecosystemRelease;
  const mirrored = mirror.ecosystem(ecosystem.name);
  if (!mirrored) return undefined;
  if (release && mirrored.releases.length > 0 && !mirrored.releases.some((known) => isWithinRelease(known, release))) {
    const releases = mirrored.releases.slice(-MAX_RELEASES_NAMED);
    throw unavailable(messages.release_not_covered({ ecosystem: ecosystemName(ecosystemRelease), releases }), {
      rule: "release_not_covered",
    });
  }
  return { listings: (name) => mirror.listings(ecosystem, name), source: mirrored.source };
}

async function fromApi(
  api: Upstream,
  ecosystemRelease: EcosystemRelease,
  names: readonly string[],
  signal: AbortSignal,
): Promise<FoundListings> {
  const { fetchListings, namesWithRecords } = await import("./api.ts");
  const limit = (await import("p-limit")).default(QUERIES_AT_ONCE);
  const { name: ecosystem } = ecosystemRelease.ecosystem;
  const byName = new Map<string, Listing[]>();
  try {
    const asked = names.length > QUERIES_AT_ONCE ? await namesWithRecords(api, ecosystemRelease, names, signal) : names;
    await limit.map(asked, async (name) => byName.set(name, await fetchListings(api, ecosystemRelease, name, signal)));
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

function withinRelease(listings: Listing[], { release: asked }: EcosystemRelease): Listing[] {
  if (!asked) return listings;
  return listings
    .map((listing) => ({
      ...listing,
      branches: listing.branches.filter(({ release }) => !release || isWithinRelease(release, asked)),
    }))
    .filter(({ branches }) => branches.length > 0);
}
