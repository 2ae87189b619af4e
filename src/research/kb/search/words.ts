import { folded } from "../../../core/text.ts";

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const ENGLISH_STOP_WORDS = setOf(`
  a about all also am an and any are as at be because been being but by can could did do does doing done e explain for
  from get gets getting give had has have he her here his how i if in into is it its just let like me might most much
  must my need needs no not of on onto or our ours out over please s shall she should so some someone something such t
  tell than that the their them then there these they this those through to too up us use used uses using very via want
  was way ways we were what when where whether which while who whom whose why will with within without would you your`);

export const SPANISH_STOP_WORDS = setOf(`
  a al algo alguien algun alguna algunas algunos ante aqui asi cada como con contra cual cuales cuando cuanto cuantos de
  debe debemos deben deberia debo del dentro desde donde e el ella ellas ellos en es esa esas ese eso esos esta estan
  estar estas este esto estos existe existen explica forma formas fue funciona ha hace hacemos hacen hacer hacia hago han
  hasta hay he hemos la las le les lo los manera mas me mediante mi mis muy necesito ni no nos nuestra nuestras nuestro
  nuestros o para pero podemos por porque puede pueden puedo que quien quiero realizar saber se sea segun seguir ser si
  sido significa sin sirve sobre son su sus tambien tenemos tener tengo tiene tienen toda todas todo todos tras traves tu
  tus u un una unas uno unos usa usan usando usar utiliza utilizan utilizando utilizar y ya yo`);

/** Split as the index splits them. */
export function wordsOf(text: string): string[] {
  return folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Phrases of one or more words, each found again whatever its inflection. */
export class PhraseTable<Value> {
  readonly #values = new Map<string, Value[]>();
  readonly #stem: (word: string) => string;
  #longest = 1;

  constructor(stem: (word: string) => string, entries: Iterable<readonly [phrase: string, value: Value]>) {
    this.#stem = stem;
    for (const [phrase, value] of entries) {
      const words = wordsOf(phrase);
      const key = words.map(stem).join(" ");
      this.#values.set(key, [...(this.#values.get(key) ?? []), value]);
      this.#longest = Math.max(this.#longest, words.length);
    }
  }

  /** The longest phrase that `words` begin with. */
  match(words: readonly string[]): { length: number; values: Value[] } | undefined {
    const stems = words.slice(0, this.#longest).map(this.#stem);
    for (let length = stems.length; length > 0; length--) {
      const values = this.#values.get(stems.slice(0, length).join(" "));
      if (values) return { length, values };
    }
    return undefined;
  }
}
