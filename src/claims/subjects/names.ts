import { listedSpellings } from "../../research/cve/nicknames/listed.ts";
import type { Dossier } from "../evidence/dossier.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { NameIndex, Token } from "../text/tokens.ts";

/** Products by these names exist, but an answer that has the word seldom means them. */
const EVERYDAY_WORDS = new Set(
  "server core client gateway manager firmware software enterprise api web cloud security database plugin all".split(
    " ",
  ),
);

/** The nicknames, products and packages that an answer may mention. */
export class Names {
  readonly #dossier: Dossier;
  readonly #known: ReadonlySet<Flaw>;
  /** A product that only ships a flaw has an entry, but does not stand for that flaw. */
  readonly #byProduct = new Map<string, Set<Flaw>>();

  constructor(dossier: Dossier) {
    this.#dossier = dossier;
    this.#known = new Set(dossier.flaws);
    for (const key of dossier.installs.flatMap(({ product }) => product.keys)) this.#entry(key);
    for (const flaw of dossier.flaws) {
      for (const { keys, isMain } of flaw.products) {
        for (const flaws of keys.map((key) => this.#entry(key))) if (isMain) flaws.add(flaw);
      }
    }
  }

  readonly index: NameIndex = (key, hasCapital) => {
    if (this.#byProduct.has(key) && !EVERYDAY_WORDS.has(key)) return "product";
    const { nickname } = listedSpellings().get(key) ?? {};
    if (!nickname) return undefined;
    // Either is enough for a name that can be nothing else, and "ghost" needs both.
    const signs = Number(hasCapital) + Number(this.#lookedUp(nickname.ids).length > 0);
    return signs > Number(nickname.isOrdinaryWord) ? "nickname" : undefined;
  };

  /** The flaws that an id, a nickname or a product's name may stand for. */
  flawsOf({ form, text }: Token): Flaw[] {
    if (form === "id") return [this.#dossier.flaw(text)];
    if (form === "product") return [...(this.#byProduct.get(text) ?? [])];
    const ids = this.idsOf(text);
    const lookedUp = this.#lookedUp(ids);
    return lookedUp.length > 0 ? lookedUp : ids.slice(0, 1).map((id) => this.#dossier.flaw(id));
  }

  idsOf(nickname: string): string[] {
    return (listedSpellings().get(nickname)?.nickname.ids ?? []).map((id) => id.toLowerCase());
  }

  #lookedUp(ids: readonly string[]): Flaw[] {
    return [...new Set(ids.map((id) => this.#dossier.flaw(id.toLowerCase())))].filter((flaw) => this.#known.has(flaw));
  }

  #entry(key: string): Set<Flaw> {
    const entry = this.#byProduct.get(key) ?? new Set();
    this.#byProduct.set(key, entry);
    return entry;
  }
}
