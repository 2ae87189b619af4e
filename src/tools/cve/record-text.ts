import type { Score } from "../../core/score.ts";
import { describeSourcesBriefly } from "../../core/source.ts";
import { counted, excerpt } from "../../core/text.ts";
import { isKevOnly } from "../../research/cve/kev-only.ts";
import { mainAndOtherRows } from "../../research/cve/main-products.ts";
import { describeDates, describeNoProducts, groupByPackage } from "../../research/cve/record-wording.ts";
import type { Cve } from "../../research/cve/schema.ts";
import { describeEpss, describeKev, groupByProduct, usefulReferencesFirst } from "../../research/cve/wording.ts";
import { type Fitted, fitGroups, fitLines, fitText, lengthOf } from "./fit.ts";

/** With the markers, the paging notice and a note on an unknown argument, a first page stays under 4,000. */
const FIRST_PAGE_CHARS = 3400;
/** Kept for the line that says what was left out. */
const LEFT_OUT_CHARS = 300;
/** The most of the first page that each part gets when not all fits. The description gets what they leave. */
const SHARES = { action: 400, products: 750, packages: 450, weaknesses: 200, sources: 600, references: 220 };
const MAX_VENDORS_NAMED = 5;

/** A record for a model: a first page that is enough to act on, and all the rest. */
export function recordText(cve: Cve): { first: string; rest: string } {
  const whole = layOut(cve, true);
  return whole.first.length <= FIRST_PAGE_CHARS ? whole : layOut(cve, false);
}

function layOut(cve: Cve, isWhole: boolean): { first: string; rest: string } {
  const share = (part: keyof typeof SHARES): number => (isWhole ? Infinity : SHARES[part]);
  const { main, others } = mainAndOtherRows(cve);
  const [mainProducts, otherProducts] = [groupByProduct(main), groupByProduct(others)];
  const packageGroups = groupByPackage(cve);

  const products = fitGroups(isWhole ? [...mainProducts, ...otherProducts] : mainProducts, share("products"));
  if (!isWhole) products.rest.push(...fitGroups(otherProducts, Infinity).shown);
  const packages = fitGroups(packageGroups, share("packages"));
  const action = fitText("KEV's required action: ", cve.kev?.required_action, share("action"));
  const sources = fitText("", describeSourcesBriefly(cve.sources), share("sources"));
  const weaknesses = fitText(
    "Weaknesses: ",
    cve.cwes.map(({ id, name }) => `${id} ${name}`).join("; "),
    share("weaknesses"),
  );
  const references = fitLines(usefulReferencesFirst(cve.references).map(referenceLine), share("references"));
  const scores = fitLines(
    cve.scores.slice(1).map((score) => `- ${describeScore(score)}`),
    isWhole ? Infinity : 0,
  );

  const above = [
    ...headLines(cve),
    ...action.shown,
    ...(cve.affected.length === 0 ? [`Affected: ${describeNoProducts(cve)}`] : []),
    ...headed(`Affected products (${mainProducts.length + otherProducts.length})`, products.shown),
    ...(cve.packages_checked === false ? ["Packages: unknown, as no OSV mirror could be read."] : []),
    ...headed(`Packages, per OSV (${packageGroups.length})`, packages.shown),
  ];
  const below = [
    ...weaknesses.shown,
    ...(cve.ssvc
      ? [
          excerpt(
            `SSVC: ${Object.entries(cve.ssvc)
              .map((point) => point.join(" "))
              .join(", ")}`,
            120,
          ),
        ]
      : []),
    ...headed("Other scores", scores.shown),
    ...headed(`References (${cve.references.length})`, references.shown),
    ...sources.shown,
  ];
  const room = isWhole ? Infinity : FIRST_PAGE_CHARS - LEFT_OUT_CHARS - lengthOf([...above, ...below]);
  const description = fitText("Description: ", cve.description, room);

  const vendors = [...new Set(others.map(({ vendor }) => excerpt(vendor, 20)))];
  const ofVendors = vendors.length > 0 ? ` (other vendors: ${namedFirst(vendors)})` : "";
  const ends = [description, action, weaknesses, sources].flatMap(({ rest }) => rest);
  const leftOut = [
    amountLeft(products, "product") && amountLeft(products, "product") + ofVendors,
    amountLeft(packages, "package"),
    ends.length > 0 && 'the whole of each text that ends in "…"',
    amountLeft(scores, "other score"),
    amountLeft(references, "reference"),
  ].filter(Boolean);
  return {
    first: [
      ...above,
      ...description.shown,
      ...below,
      ...(leftOut.length > 0 ? [`Not on this page, and next in this order: ${leftOut.join("; ")}.\n`] : []),
    ].join("\n"),
    rest: [
      ...products.rest,
      ...headed("The other packages", packages.rest),
      ...ends,
      ...headed("Other scores", scores.rest),
      ...headed("The other references", references.rest),
    ].join("\n"),
  };
}

function headLines(cve: Cve): string[] {
  const [headline] = cve.scores;
  const noScore = isKevOnly(cve) ? "unknown (NVD's record is lacking" : "unscored (nobody has published a score";
  return [
    ...(cve.note ? [cve.note] : []),
    `${cve.id}: ${[cve.status, ...cve.tags].join(", ")}; ${describeDates(cve)}`,
    `CVSS: ${headline ? describeScore(headline) : `${noScore}; do not estimate one)`}`,
    `EPSS: ${describeEpss(cve.epss, cve.sources)}`,
    `CISA KEV: ${describeKev(cve.kev, cve.sources)}${cve.kev?.name ? `: ${excerpt(cve.kev.name, 120)}` : ""}`,
  ];
}

function describeScore({ score, severity, version, source, vector }: Score): string {
  // A 4.0 vector spells out two dozen metrics that are not defined.
  return `${score.toFixed(1)} ${severity} (CVSS ${version} by ${source}) ${vector.replace(/\/\w+:X\b/g, "")}`;
}

function referenceLine({ url, tags }: Cve["references"][number]): string {
  return `- ${url}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}`;
}

function headed(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${heading}:`, ...lines] : [];
}

function amountLeft({ rest }: Fitted, noun: string): string {
  return rest.length > 0 ? counted(rest.length, noun) : "";
}

function namedFirst(names: string[]): string {
  return names.slice(0, MAX_VENDORS_NAMED).join(", ") + (names.length > MAX_VENDORS_NAMED ? " and more" : "");
}
