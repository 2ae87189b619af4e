import { NO_UPGRADE, type Upgrade } from "../../../core/upgrade.ts";
import { isPreRelease } from "../../../versions/product.ts";
import { compareReleases, orderOf, type Release } from "../../../versions/product-release.ts";
import { fitOf } from "../record/fit.ts";
import type { Relevance } from "./editions.ts";
import { judge, type Question } from "./judge.ts";
import type { Listing } from "./listing.ts";

interface Fix {
  written: string;
  release: Release;
}

/** Gentoo's and Alpine's "2.5.0-r1", which NVD sometimes files under the product itself. */
const PACKAGE_REVISION = /^\d+\.\d+\.\d+-r\d+$/;

/** Of the later fixes that the product's records name, the lowest that leaves the fewest records open. */
export function upgradeOf(listings: readonly Listing[], affecting: readonly Listing[], question: Question): Upgrade {
  let best: { fix: Fix; open: Listing[] } | undefined;
  // What leaves one fix open mostly leaves the next lower one open too, so trying that first soon rules most out.
  let suspects: Listing[] = [];
  for (const fix of laterFixes(listings, question)) {
    const atFix: Question = { ...question, version: fix.release, fitIn: (range) => fitOf(range, fix.release) };
    if (!affecting.some((listing) => !judge(listing, atFix))) continue;
    const isWorse = isPreRelease(fix.release.parts) && !!best && !isPreRelease(best.fix.release.parts);
    const most = (best?.open.length ?? Number.POSITIVE_INFINITY) - Number(isWorse);
    const open = new Set<Listing>();
    for (const listing of chain(suspects, listings)) {
      if (open.size > most) break;
      if (!open.has(listing) && judge(listing, atFix)) open.add(listing);
    }
    suspects = [...open];
    if (open.size <= most) best = { fix, open: suspects };
  }
  if (!best) return NO_UPGRADE;
  const open = new Set(best.open);
  return {
    upgrade_to: best.fix.written,
    upgrade_leaves: listings.filter((listing) => open.has(listing)).map(({ id }) => id),
  };
}

/** The highest first. */
function laterFixes(listings: readonly Listing[], { version, relevance }: Question): Fix[] {
  const fixes = new Map<string, Fix & { namedFor: Set<Relevance> }>();
  for (const range of listings.flatMap(({ ranges }) => ranges)) {
    const { fixed } = range.row;
    const release = range.limits?.end?.release;
    if (fixed === null || !release || range.series || orderOf(release, version) !== 1) continue;
    if (PACKAGE_REVISION.test(fixed) && version.rest === "") continue;
    const key = release.parts.map(({ rank, text }) => `${rank}:${text}`).join();
    const fix = fixes.get(key) ?? { written: fixed, release, namedFor: new Set() };
    fix.namedFor.add(relevance(range));
    fixes.set(key, fix);
  }
  // A version that is another edition's fix may not exist in this one.
  return [...fixes.values()]
    .filter(({ namedFor }) => namedFor.has("own") || !namedFor.has("other"))
    .sort((a, b) => compareReleases(b.release, a.release));
}

function* chain<Item>(...lists: (readonly Item[])[]): Iterable<Item> {
  for (const list of lists) yield* list;
}
