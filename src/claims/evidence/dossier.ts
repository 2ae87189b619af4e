import { nicknamesOf } from "../../research/cve/nicknames/listed.ts";
import type { ResultFacts } from "../facts.ts";
import { displayId } from "../text/ids.ts";
import { emptyFlaw, type Flaw, type Install, merged } from "./flaw.ts";
import { areOneProduct, type Product } from "./product.ts";

/** The facts of a conversation's results, with each flaw once. */
export class Dossier {
  readonly flaws: readonly Flaw[];
  readonly installs: readonly Install[];
  readonly #latestFirst: readonly ResultFacts[];
  readonly #byId = new Map<string, Flaw>();
  #titles: Map<string, string> | undefined;

  constructor(results: readonly ResultFacts[]) {
    this.#latestFirst = results.toReversed();
    for (const flaw of results.flatMap(({ flaws }) => flaws)) {
      const known = flaw.ids.map((id) => this.#byId.get(id)).find(Boolean);
      const whole = known ? merged(known, flaw) : flaw;
      for (const id of whole.ids) this.#byId.set(id, whole);
    }
    this.flaws = [...new Set(this.#byId.values())];
    this.installs = results.flatMap(({ installs }) => installs);
  }

  /** One that no typed result has is a flaw of which nothing is known. */
  flaw(id: string): Flaw {
    const flaw = this.#byId.get(id) ?? emptyFlaw(id, "");
    this.#byId.set(id, flaw);
    return flaw;
  }

  /** The latest call whose result holds a value. */
  sighting(value: string): string | undefined {
    return this.#latestFirst.find(({ values }) => values.has(value))?.evidenceId;
  }

  /** The same, of pages, passages and files alone. */
  sightingInProse(value: string): string | undefined {
    return this.#latestFirst.find(({ values, prose }) => prose !== "" && values.has(value))?.evidenceId;
  }

  /** Whether a page holds both, so that the words may well have been read there of the flaw. */
  proseHolds(flaw: Flaw, words: string): boolean {
    return this.#latestFirst.some(
      ({ values, prose }) => flaw.ids.some((id) => values.has(id)) && prose.includes(words),
    );
  }

  /** The latest call that has a source of this date. */
  sourceDated(dateKey: string): string | undefined {
    return this.#latestFirst.find(({ sourceDates }) => sourceDates.has(dateKey))?.evidenceId;
  }

  /** The ids of the knowledge-base documents that were read. */
  get opened(): string[] {
    return [...new Set(this.#latestFirst.flatMap(({ opened }) => opened ?? []))];
  }

  /** What the results call the entries of CWE, CAPEC and ATT&CK, by id. Most answers name none. */
  get titles(): ReadonlyMap<string, string> {
    this.#titles ??= new Map(this.#latestFirst.flatMap(({ titles }) => [...titles]));
    return this.#titles;
  }

  installsOf(product: Product): Install[] {
    return this.installs.filter((install) => areOneProduct(install.product, product));
  }
}

export function nameOf({ ids: [id = ""] }: Flaw): string {
  return displayId(id);
}

export function nicknameOf(flaw: Flaw): string | undefined {
  return nicknamesOf(nameOf(flaw))[0];
}
