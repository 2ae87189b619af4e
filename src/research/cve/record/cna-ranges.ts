import { excerpt } from "../../../core/text.ts";
import { parseProductVersion } from "../../../versions/product.ts";
import type { Affected, Bounds } from "../schema.ts";
import { compare, describeBounds, fixOf } from "./bounds.ts";
import { buildOf, mayBeBranchAndBuild } from "./branch-builds.ts";
import { parseWrittenRange } from "./written-range.ts";

/** An `affected` entry of CVE JSON 5, as the issuer wrote it. Any field may hold prose. */
export interface CnaProduct {
  vendor?: string;
  product?: string;
  packageName?: string;
  cpes?: string[];
  platforms?: string[];
  defaultStatus?: string;
  versions?: CnaVersion[];
}

interface CnaVersion {
  version?: string;
  status?: string;
  versionType?: string;
  lessThan?: string;
  lessThanOrEqual?: string;
  changes?: { at: string; status: string }[];
}

/** A run of versions with one status. Where it cannot be read, `text` is what was written. */
type Span = { status: string; bounds: Bounds } | { status: string; bounds: null; text: string };

const UNSTATED = /^(0|\*|-|n\/a|unspecified|unknown|all)?$/i;
const MAX_TEXT_CHARS = 200;
const COMMITS = "given as commits";
/** More major versions than an issuer would put in one range of patches. */
const MAX_MAJORS_SPANNED = 10;
/** The end of "10.2.8-h3". */
const HOTFIX = /-h\d+$/;

export function cnaRanges(products: readonly CnaProduct[]): Affected[] {
  const rows = new Map<string, Affected>();
  for (const entry of products) {
    const vendor = entry.vendor?.trim() || "n/a";
    const product = (entry.product ?? entry.packageName)?.trim() || "n/a";
    if (vendor === "n/a" && product === "n/a") continue;
    const condition = conditionOf(entry, product);
    for (const span of affectedSpans(entry)) {
      const range = span.bounds ? describeBounds(span.bounds) : excerpt(span.text, MAX_TEXT_CHARS);
      const row: Affected = {
        vendor,
        product,
        cpe: entry.cpes?.[0] ?? null,
        range,
        fixed: span.bounds && fixOf(span.bounds),
        source: "cna",
        bounds: span.bounds,
      };
      if (condition) row.condition = condition;
      rows.set(vendor + product + range + condition, row);
    }
  }
  return withoutRestatedCommits([...rows.values()]);
}

/** Some issuers, such as the Linux kernel's, list a product twice: by its commits, and by its releases. */
function withoutRestatedCommits(rows: Affected[]): Affected[] {
  const isRestated = ({ vendor, product }: Affected): boolean =>
    rows.some((other) => other.bounds !== null && other.vendor === vendor && other.product === product);
  return rows.filter((row) => row.range !== COMMITS || !isRestated(row));
}

function conditionOf({ packageName, platforms = [] }: CnaProduct, product: string): string {
  const inPackage = packageName && packageName.toLowerCase() !== product.toLowerCase() ? `package ${packageName}` : "";
  const onPlatform = platforms.length > 0 ? `on ${platforms.join(" or ")}` : "";
  return excerpt([inPackage, onPlatform].filter(Boolean).join("; "), MAX_TEXT_CHARS);
}

function affectedSpans({ versions = [], defaultStatus }: CnaProduct): Span[] {
  const spans = withWholeBuilds(versions.filter((row) => !isOfCommits(row))).flatMap(spansOf);
  const stated = spans.filter(({ status }) => status === "affected");
  const unsure = spans
    .filter(({ status }) => status === "unknown")
    .map((span) => unreadable(`${textOf(span)} (status unknown)`));
  const cleared = spans.filter(({ status }) => status === "unaffected");
  // Beside affected ranges, single unaffected versions name the fixes, whatever the default says of later ones.
  const reliesOnDefault = stated.length === 0 || cleared.some(({ bounds }) => bounds?.exactly === undefined);
  if (defaultStatus === "affected" && reliesOnDefault) {
    const rest = complement(cleared);
    // Where the rest can be worked out, it already holds each version that is stated to be affected.
    return rest ?? [...stated, unreadable(`all versions except ${cleared.map(textOf).join("; ")}`)];
  }
  if (stated.length + unsure.length > 0) return [...stated.map((span) => endedByFix(span, cleared)), ...unsure];
  if (versions.some(({ status }) => status === "affected")) return [unreadable(COMMITS)];
  // An entry that only lists unaffected versions is how issuers say that a product is not concerned.
  return defaultStatus === "unaffected" || cleared.length > 0 ? [] : [unreadable("no version given")];
}

/** Under the type "patch", a start of "14.1" and an end of "73.32" mean branch 14.1 up to its build 73.32. */
function withWholeBuilds(versions: CnaVersion[]): CnaVersion[] {
  const endOfRow = ({ lessThan, lessThanOrEqual }: CnaVersion): string => (lessThan ?? lessThanOrEqual ?? "").trim();
  const branches = versions.filter(
    (row) =>
      row.versionType?.toLowerCase() === "patch" && mayBeBranchAndBuild(row.version?.trim() ?? "", endOfRow(row)),
  );
  return versions.flatMap((row) => {
    if (!branches.includes(row)) return row;
    const [start, end] = [row.version?.trim() ?? "", endOfRow(row)];
    const joined = { ...row, [row.lessThan === undefined ? "lessThanOrEqual" : "lessThan"]: buildOf(start, end) };
    // From "10.5" to "12.3" could also be an ordinary range, so the rest of that stays in doubt.
    const span = Number.parseInt(end, 10) - Number.parseInt(start, 10);
    if (span < 0 || span > MAX_MAJORS_SPANNED || row.status !== "affected") return joined;
    return [joined, { ...row, status: "unknown" }];
  });
}

/** ">= 8.0.0 affected" ends where ">= 8.5.4 unaffected" starts. */
function endedByFix(span: Span, cleared: readonly Span[]): Span {
  const start = endlessStart(span);
  if (start === undefined) return span;
  const [below] = cleared
    .flatMap((other) => endlessStart(other) ?? [])
    .filter((fix) => isBefore(start, fix))
    .sort((a, b) => compare(a, b) ?? 0);
  return below === undefined ? span : { status: span.status, bounds: { at_least: start, below } };
}

function endlessStart({ bounds }: Span): string | undefined {
  return bounds?.below === undefined && bounds?.at_most === undefined ? bounds?.at_least : undefined;
}

function isBefore(a: string, b: string): boolean {
  return (compare(a, b) ?? 0) < 0;
}

/** Some issuers give the type "git" to a range of releases, because those are tags. */
function isOfCommits({ versionType, version = "", lessThan, lessThanOrEqual }: CnaVersion): boolean {
  const isRelease = (text = ""): boolean => /^v?\d+\.\d/.test(text.trim());
  const isOfReleases = (version === "0" || isRelease(version)) && isRelease(lessThan ?? lessThanOrEqual);
  return versionType?.toLowerCase() === "git" && !isOfReleases;
}

function spansOf({ version = "", status = "unknown", lessThan, lessThanOrEqual, changes = [] }: CnaVersion): Span[] {
  const start = version.trim().replace(/^(>=|≥) ?/, "");
  const end = endOf(start, lessThan ?? lessThanOrEqual);
  if (end === undefined) {
    const bounds = parseWrittenRange(version);
    return [
      bounds ? { status, bounds } : { status, bounds, text: UNSTATED.test(start) ? "no version given" : version },
    ];
  }
  // Some issuers repeat the end as the start, meaning that there is none.
  const hasStart = !UNSTATED.test(start) && !(lessThan !== undefined && (end === start || end === `${start}.0`));
  const isOpenEnded = end.endsWith("*") && !parseProductVersion(end);
  if (!isOpenEnded && UNSTATED.test(end) && changes.length === 0) {
    return [{ status, bounds: null, text: hasStart ? `from ${start}, with no end given` : "no version given" }];
  }
  const upper: Bounds =
    isOpenEnded || UNSTATED.test(end) ? {} : lessThan === undefined ? { at_most: end } : { below: end };

  const spans: Span[] = [];
  let current = { status, lower: (hasStart ? { at_least: start } : {}) as Bounds };
  const changeAt = (at: string, next: string): void => {
    if (next === current.status) return;
    spans.push({ status: current.status, bounds: { ...current.lower, below: at } });
    current = { status: next, lower: { at_least: at } };
  };
  for (const change of changes.toSorted((a, b) => compare(a.at, b.at) ?? 0)) {
    // Hotfixes listed one after another each mend their own release only: "10.2.7-h8" says nothing of 10.2.8.
    const release = change.at.replace(HOTFIX, "");
    const isHotfix = change.status === "unaffected" && release !== change.at;
    if (isHotfix && current.status === "unaffected" && isBefore(current.lower.at_least ?? release, release)) {
      changeAt(release, status);
    }
    changeAt(change.at, change.status);
  }
  const last: Span = { status: current.status, bounds: { ...current.lower, ...upper } };
  return [...spans, last];
}

/** An end without the words around it. FreeBSD gives only the patch level: "14.3-RELEASE" is affected below "p16". */
function endOf(start: string, written: string | undefined): string | undefined {
  const end = written?.trim().replace(/^(<=?|≤) ?| (or|and) later$/g, "");
  return end !== undefined && /^p\d+$/.test(end) && /^\d+\./.test(start) ? `${start}-${end}` : end;
}

/** The versions that lie in none of the spans, or undefined if those cannot be put in order. */
function complement(cleared: readonly Span[]): Span[] | undefined {
  const intervals: Bounds[] = [];
  for (const { bounds } of cleared) {
    if (!bounds || !Object.values(bounds).every((bound) => parseProductVersion(bound))) return undefined;
    intervals.push(bounds.exactly === undefined ? bounds : { at_least: bounds.exactly, at_most: bounds.exactly });
  }
  const startOf = (bounds: Bounds): string | undefined => bounds.at_least ?? bounds.above;
  const order = (a: string | undefined, b: string | undefined): number =>
    a === undefined || b === undefined ? Number(b === undefined) - Number(a === undefined) : (compare(a, b) ?? 0);

  const gaps: Span[] = [];
  let lower: Bounds = {};
  for (const interval of intervals.sort((a, b) => order(startOf(a), startOf(b)))) {
    if (order(startOf(lower), startOf(interval)) < 0) {
      const upper = interval.at_least === undefined ? { at_most: interval.above } : { below: interval.at_least };
      gaps.push({ status: "affected", bounds: { ...lower, ...upper } });
    }
    const end = interval.below ?? interval.at_most;
    if (end === undefined) return gaps;
    if (order(startOf(lower), end) <= 0) lower = interval.below === undefined ? { above: end } : { at_least: end };
  }
  // A single unaffected version at the top is most often the fix, and the issuer has not thought of later ones.
  const isPastFix = lower.above !== undefined && cleared.some(({ bounds }) => bounds?.exactly === lower.above);
  return [...gaps, isPastFix ? unreadable(`> ${lower.above} (not stated)`) : { status: "affected", bounds: lower }];
}

function textOf(span: Span): string {
  return span.bounds ? describeBounds(span.bounds) : span.text;
}

function unreadable(text: string): Span {
  return { status: "affected", bounds: null, text };
}
