import { type Message, worded } from "../../core/message.ts";
import type { Ecosystem } from "../../versions/ecosystems.ts";
import { flavourOf, inFlavourOf } from "../../versions/flavour.ts";
import { compareVersions } from "../../versions/ordering.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";
import type { Advisory } from "./schema.ts";
import { proFixes } from "./ubuntu-pro.ts";
import { findUpgrade, type UpgradePath } from "./upgrade.ts";

/** What to do about the advisories that affect a version. */
export interface Advice {
  /** With their fixes in the version's own flavour, and a note where a fix is not simply there to install. */
  advisories: Advisory[];
  path: UpgradePath;
  upgradeTo: string | null;
  notes: Message[];
}

export const NO_ADVICE: Advice = {
  advisories: [],
  path: { safe_version: null, best_version: null },
  upgradeTo: null,
  notes: [],
};

export function adviceFor(
  affected: readonly Advisory[],
  listings: readonly Listing[],
  { name, ordering }: Ecosystem,
  version: string | null,
): Advice {
  const flavour = name === "Maven" && version !== null ? flavourOf(version) : undefined;
  // A twin that sorts below the fix is inside the range, however the two were meant.
  const asOwn = (fix: string): string => {
    const twin = flavour && version ? inFlavourOf(version, fix) : fix;
    return twin === fix || (compareVersions(ordering, twin, fix) ?? 0) < 0 ? fix : twin;
  };
  const forSubscribers = name === "Ubuntu" ? proFixes(listings) : undefined;
  const caveatOf = (fix: string): Message | undefined => {
    if (forSubscribers?.has(fix)) return messages.fix_needs_pro({ fix });
    const other = flavour && flavourOf(fix);
    return flavour && other && other !== flavour ? messages.fix_of_other_flavour({ fix, flavour }) : undefined;
  };

  const advisories = affected.map((advisory) => {
    const fixed = [...new Set(advisory.fixed.map(asOwn))];
    const caveats = fixed.map(caveatOf);
    const caveat = caveats.every(Boolean) ? caveats[0] : undefined;
    return { ...advisory, fixed, ...(caveat && worded("note", caveat)) };
  });
  if (version === null) return { ...NO_ADVICE, advisories };

  const path = findUpgrade(listings, ordering, version, asOwn);
  const target = path.safe_version ?? path.best_version?.version;
  if (target === undefined) return { ...NO_ADVICE, advisories };
  const caveat = caveatOf(target);
  return { advisories, path, upgradeTo: target, notes: caveat ? [caveat] : [] };
}
