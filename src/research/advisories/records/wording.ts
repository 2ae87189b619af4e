import { describeSourcesBriefly, type Source } from "../../../core/source.ts";
import type { AffectedPackage, WholeAdvisory } from "../schema.ts";
import { describeAdvisory, describeRating } from "../wording.ts";

/** So that a kernel's hundreds of packages do not push the description off the first page. */
const PACKAGES_BEFORE_DETAILS = 15;
const MAX_SYMBOLS_DESCRIBED = 40;
const MAX_REFERENCES_DESCRIBED = 10;

/** "< 2.15.0; fixed in 2.15.0". */
export function describeVersions({ ranges, fixed, distribution_rating }: AffectedPackage): string {
  const fix = fixed.length > 0 ? `fixed in ${fixed.join(", ")}` : "no fix is listed";
  return [ranges.join(" | ") || "unknown versions", fix, describeRating(distribution_rating)]
    .filter(Boolean)
    .join("; ");
}

export function describeDates({ published, modified }: WholeAdvisory): string {
  const dates = [published && `Published ${published.slice(0, 10)}.`, modified && `Modified ${modified.slice(0, 10)}.`];
  return dates.filter(Boolean).join(" ");
}

export function firstReferences({ references }: WholeAdvisory): string[] {
  const more = references.length - MAX_REFERENCES_DESCRIBED;
  const urls = references.slice(0, MAX_REFERENCES_DESCRIBED).map(({ url }) => url);
  return more > 0 ? [...urls, `and ${more} more`] : urls;
}

/** An advisory that was opened by its id, for a model. */
export function describeWholeAdvisory(advisory: WholeAdvisory, notes: string[], sources: readonly Source[]): string {
  const { affected, also_affected, details } = advisory;
  return [
    [...notes, describeSourcesBriefly(sources)].join("\n"),
    [describeAdvisory(advisory, sources), describeDates(advisory)].filter(Boolean).join("\n  "),
    listed(`Affected packages (${affected.length})`, affected.slice(0, PACKAGES_BEFORE_DETAILS).map(describePackage)),
    affected.length === 0 && "It names no package.",
    details && `Details, as its database wrote them:\n${details}`,
    listed("Affected packages, continued", affected.slice(PACKAGES_BEFORE_DETAILS).map(describePackage)),
    listed("Packages that only its aliases name", also_affected.map(describePackage)),
    listed("References", firstReferences(advisory)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function listed(heading: string, items: readonly string[]): string {
  return items.length > 0 ? [`${heading}:`, ...items].join("\n- ") : "";
}

function describePackage(one: AffectedPackage): string {
  const more = one.symbols.length - MAX_SYMBOLS_DESCRIBED;
  const symbols = one.symbols.slice(0, MAX_SYMBOLS_DESCRIBED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  return `${one.ecosystem} ${one.name}: ${describeVersions(one)}${symbols && `\n  Symbols: ${symbols}`}`;
}
