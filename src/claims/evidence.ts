import { isRecord } from "../core/input.ts";
import type { Epss, Kev, Score } from "../core/score.ts";
import { hasAnswered, type Source } from "../core/source.ts";
import type { Upgrade } from "../core/upgrade.ts";
import type { Advisory } from "../research/advisories/schema.ts";
import type { Cve, ShortCve } from "../research/cve/schema.ts";
import type { ToolName, ToolOutputs } from "../tools/outputs.ts";
import type { TriageItem } from "../triage/schema.ts";
import { fixesIn } from "./fixes.ts";
import { displayId, mentionsIn } from "./ids.ts";
import { plainOf } from "./plain.ts";

/** A tool call that succeeded, with its typed output. */
export interface Evidence {
  id: string;
  tool: string;
  output: unknown;
}

export interface Recorded<Value> {
  value: Value;
  evidenceId: string;
}

export interface Fix {
  version: string;
  /** Null where it was read from a description. */
  product: string | null;
}

/** What the evidence holds on one CVE, advisory or package. A null value is a source that answered "none". */
export interface Facts {
  name: string;
  /** Its own id and those of its aliases. */
  ids: Set<string>;
  scores: Recorded<Score | null>[];
  epss: Recorded<Epss | null>[];
  kev: Recorded<Kev | null | "unknown">[];
  fixes: Recorded<Fix>[];
  /** Versions that clear a whole package, which is more than this one flaw needs. */
  safeVersions: Recorded<Fix>[];
}

/** The evidence of a conversation, by id and by package. Later results come first. */
export class Dossier {
  readonly records = new Map<string, Facts>();
  readonly packages = new Map<string, Facts>();
  /** For each id, the call whose result shows it best. */
  readonly sightings = new Map<string, string>();
  /** Pages, passages and files, in lower case. Their ids count as seen, and their figures are not understood. */
  readonly #prose: string[] = [];

  constructor(evidence: readonly Evidence[]) {
    const latestFirst = evidence.filter(({ output }) => isRecord(output)).reverse();
    // A whole record is better evidence than a line of a list.
    for (const item of latestFirst.toSorted(
      (a, b) => Number(isFrom("cve_lookup", b)) - Number(isFrom("cve_lookup", a)),
    )) {
      this.#read(item);
    }
    for (const item of latestFirst) {
      const { id, tool, output } = item;
      // What a result repeats of the model's own query is no evidence.
      const repeated = isFrom("cve_search", item) && !isOfNickname(item.output) ? NOT_OF_THE_MIRROR : {};
      const text = stringsOf({ ...(output as object), query: null, ...repeated })
        .join("\n")
        .toLowerCase();
      for (const mention of mentionsIn(text)) if (!this.sightings.has(mention.id)) this.sightings.set(mention.id, id);
      if (!/^(cve_|advisory_|dependency_audit)/.test(tool)) this.#prose.push(text);
    }
  }

  /** Whether some page holds both, so that the one may well have been read there of the other. */
  proseHolds(id: string, words: string): boolean {
    return this.#prose.some((text) => text.includes(id) && text.includes(words));
  }

  areAliases(a: string, b: string): boolean {
    return a === b || [this.records.get(a)?.ids.has(b), this.records.get(b)?.ids.has(a)].includes(true);
  }

  #read(item: Evidence): void {
    const { id } = item;
    if (isFrom("cve_lookup", item)) {
      const cve = item.output;
      this.#addCve(cve, cve.scores, cve.sources, id);
      const fixes = (cve.packages ?? []).flatMap(({ fixed, name }) =>
        fixed ? [{ version: fixed, product: name }] : [],
      );
      this.#record(cve.id, id).fixes.push(...fixes.map((value) => ({ value, evidenceId: id })));
    } else if (isFrom("cve_search", item)) {
      this.#addSearch(item.output, id);
    } else if (isFrom("cve_triage", item)) {
      for (const ranked of item.output.data) this.#addRanked(ranked, item.output.sources, id);
    } else if (isFrom("advisory_lookup", item)) {
      const { data, undecided, package: asked, sources } = item.output;
      for (const advisory of [...data, ...undecided])
        this.#addAdvisory(advisory, asked.name, upgradeFor(advisory.id, item.output), sources, id);
    } else if (isFrom("dependency_audit", item)) {
      const { findings, sources } = item.output;
      for (const { name, advisories, safe_version, best_version } of findings) {
        const safe = [safe_version, best_version?.version].filter((version) => typeof version === "string");
        for (const advisory of advisories) this.#addAdvisory(advisory, name, safe, sources, id);
      }
    }
  }

  #addSearch(list: ToolOutputs["cve_search"], evidenceId: string): void {
    const { data, sources, understood } = list;
    const product = understood && "product" in understood ? understood.product.replace(/^.*?:/, "") : null;
    for (const cve of data) {
      this.#addCve(cve, cve.cvss ? [cve.cvss] : [], sources, evidenceId);
      const safe = upgradeFor(cve.id, list).map((version) => ({ value: { version, product }, evidenceId }));
      this.#record(cve.id, evidenceId).safeVersions.push(...safe);
    }
  }

  #addCve(cve: Cve | ShortCve, scores: Score[], sources: Source[], evidenceId: string): void {
    const facts = this.#record(cve.id, evidenceId);
    // Of a CVE that is known from KEV alone, it is not known that nobody has scored it.
    const unscored = cve.published === "" ? [] : [null];
    facts.scores.push(...(scores.length > 0 ? scores : unscored).map((value) => ({ value, evidenceId })));
    addExploitation(facts, cve, sources, evidenceId);
    const listed = (cve.affected ?? []).flatMap(({ fixed, product }) => (fixed ? [{ version: fixed, product }] : []));
    const described = fixesDescribed(cve.description).map((version) => ({ version, product: null }));
    facts.fixes.push(...[...listed, ...described].map((value) => ({ value, evidenceId })));
  }

  #addRanked(ranked: TriageItem, sources: Source[], evidenceId: string): void {
    this.#addCve(ranked, ranked.cvss ? [ranked.cvss] : [], sources, evidenceId);
    const facts = this.#record(ranked.id, evidenceId);
    for (const alias of ranked.aliases) facts.ids.add(alias.toLowerCase());
    for (const { product, fixed } of ranked.fixes)
      facts.fixes.push(...fixed.map((version) => ({ value: { version, product }, evidenceId })));
  }

  #addAdvisory(advisory: Advisory, product: string, safe: string[], sources: Source[], evidenceId: string): void {
    const recorded = (versions: string[]): Recorded<Fix>[] =>
      versions.map((version) => ({ value: { version, product }, evidenceId }));
    const ids = [advisory.id, ...advisory.aliases];
    const ofPackage = factsFor(this.packages, product.toLowerCase(), product);
    const ofIds = ids.map((id) => this.#record(id, evidenceId));
    for (const facts of [ofPackage, ...ofIds]) {
      facts.fixes.push(...recorded(advisory.fixed));
      facts.safeVersions.push(...recorded(safe));
    }
    for (const facts of ofIds) {
      for (const id of ids) facts.ids.add(id.toLowerCase());
      facts.scores.push(...advisory.scores.map((value) => ({ value, evidenceId })));
      const own = advisory.cves.find(({ id }) => id === facts.name);
      if (own ?? advisory.cves.length > 0) addExploitation(facts, own ?? advisory, sources, evidenceId);
    }
  }

  #record(id: string, evidenceId: string): Facts {
    const key = id.toLowerCase();
    if (!this.sightings.has(key)) this.sightings.set(key, evidenceId);
    return factsFor(this.records, key, displayId(key));
  }
}

function isFrom<Name extends ToolName>(name: Name, item: Evidence): item is Evidence & { output: ToolOutputs[Name] } {
  return item.tool === name;
}

/** These fields of a search repeat the ids that were asked for and not found. */
const NOT_OF_THE_MIRROR = { outcome: null, notes: null, notes_coded: null };

function isOfNickname({ understood }: ToolOutputs["cve_search"]): boolean {
  return !!understood && "nickname" in understood;
}

/** What an earlier release stored has no advice. */
function upgradeFor(id: string, { upgrade_to, upgrade_leaves }: Upgrade): string[] {
  return upgrade_to && !upgrade_leaves.includes(id) ? [upgrade_to] : [];
}

export function emptyFacts(key: string, name: string): Facts {
  return { name, ids: new Set([key]), scores: [], epss: [], kev: [], fixes: [], safeVersions: [] };
}

function factsFor(known: Map<string, Facts>, key: string, name: string): Facts {
  const facts = known.get(key) ?? emptyFacts(key, name);
  known.set(key, facts);
  return facts;
}

/** An absence means something only if its source answered. */
function addExploitation(
  facts: Facts,
  { epss, kev }: { epss: Epss | null; kev: Kev | null },
  sources: Source[],
  evidenceId: string,
): void {
  const answered = (name: string): boolean => hasAnswered(sources.find((source) => source.name === name));
  if (epss || answered("epss")) facts.epss.push({ value: epss, evidenceId });
  facts.kev.push({ value: kev ?? (answered("kev") ? null : "unknown"), evidenceId });
}

/** Many records give their fix only in words: "before 2.4.52", "fixed in 1.2.3". */
function fixesDescribed(description: string): string[] {
  const text = plainOf(description);
  const bounds = text.matchAll(/(?:\bbefore|\bprior to|\bearlier than|<(?!=)) *(?:versions? )?v?(\d[\w.+~-]*\w)/g);
  const named = fixesIn(text).flatMap((statement) => (statement.kind === "fixed_version" ? [statement.version] : []));
  return [...[...bounds].map(([, version = ""]) => version), ...named];
}

function stringsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null) return [];
  // A message's code is no text of the result's, and its values repeat what is.
  return Object.entries(value).flatMap(([key, each]) => (key.endsWith("_coded") ? [] : stringsOf(each)));
}
