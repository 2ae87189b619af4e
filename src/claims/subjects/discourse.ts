import type { Flaw } from "../evidence/flaw.ts";
import { type Cast, MAX_GROUP } from "./cast.ts";
import type { Sentence } from "./parts.ts";
import { type Lexicon, referencesIn } from "./references.ts";
import { MAX_BESIDE, Scene, type Setting } from "./scene.ts";

/** What a reader remembers from one sentence to the next, beyond the topic: which flaws came up, and in what order. */
export class Discourse {
  readonly lexicon: Lexicon;
  readonly #cast: Cast;
  readonly #introduced = new Set<Flaw>();
  /** The flaws of the list or table that was read last. */
  #listed = new Set<Flaw>();
  #isInList = false;
  #latest: Flaw[] = [];

  constructor(lexicon: Lexicon, cast: Cast) {
    this.lexicon = lexicon;
    this.#cast = cast;
  }

  enter(isListed: boolean): void {
    if (isListed && !this.#isInList) this.#listed = new Set();
    this.#isInList = isListed;
  }

  /** Reads the sentences of a block or a cell, each in the setting that the one before it leaves. */
  read(sentences: readonly Sentence[], first: Setting): Scene[] {
    const { asked, cast, pool } = this.#cast;
    const inBlock = new Set<Flaw>();
    let setting = first;
    return sentences.map(({ passage, named }) => {
      const { subject: topic } = setting;
      const order = this.#introduced.size > 1 ? [...this.#introduced] : asked.length > 1 ? asked : cast;
      const groups = [topic.flaws, [...inBlock], [...this.#listed], order, cast, pool];
      const references = referencesIn(passage, named, this.lexicon, { order, latest: this.#latest, topic, groups });
      const scene = new Scene(passage, setting, references);
      for (const reference of named) {
        const { flaws } = reference.subject;
        for (const known of [inBlock, this.#introduced, ...(this.#isInList ? [this.#listed] : [])]) {
          for (const flaw of flaws) if (known.size < MAX_GROUP) known.add(flaw);
        }
        this.#latest = [...this.#latest.filter((flaw) => !flaws.includes(flaw)), ...flaws].slice(-2);
        this.lexicon.descriptions.learnFrom(passage, reference);
      }
      setting = {
        ...setting,
        subject: scene.topic,
        product: scene.lastProduct,
        isConfined: setting.isConfined || (this.#isInList && references.length > 0),
        beside: [...setting.beside, passage].slice(-MAX_BESIDE),
      };
      return scene;
    });
  }
}
