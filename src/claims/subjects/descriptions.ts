import { folded } from "../../core/text.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Passage, Place } from "../text/passage.ts";
import type { Subject } from "./subject.ts";

const STEM_CHARS = 5;
const stem = (word: string): string => word.replace(/s$/, "").slice(0, STEM_CHARS);

/** Words that fit any flaw, or any sentence about one. */
const COMMON = new Set(
  `the and for with that this from its via one two are has was not can also only other same than when which both all any
  bug flaw issue vulnerability advisory finding entry record problem attack attacker user score rating severity fix patch
  version release update upgrade high low medium critical moderate improper potential possible affected vulnerable known
  cvss epss kev cisa nvd osv cve exploit exploitation ransomware description weakness assigned vector range risk use data due date catalog first
  second third last more most main good bad new old real multiple products list
  los las del que con por para una fallo aviso problema ataque atacante usuario parche correccion gravedad alta media
  baja critica registro rango riesgo fecha plazo catalogo puntuacion primero segundo otro mas`
    .split(/\s+/)
    .map(stem),
);

const ABBREVIATIONS = Object.entries({
  xss: /cross.site scripting/,
  csrf: /cross.site request forgery/,
  ssrf: /server.side request forgery/,
  rce: /code execution|ejecucion (?:remota )?de codigo/,
  redos: /regular expression|regex|expresion(?:es)? regular/,
  dos: /denial.of.service|denegacion de servicio/,
  sqli: /sql injection|inyeccion (?:de )?sql/,
  xxe: /external entit/,
  injection: /inyeccion/,
  overflow: /desbordamiento/,
});

export function stemsOf(text: string): ReadonlySet<string> {
  const plain = folded(text);
  const short = ABBREVIATIONS.filter(([, long]) => long.test(plain)).map(([word]) => word);
  return new Set(
    [...(plain.replace(/\b([a-z]{1,2})-/g, "$1").match(/[a-z][a-z0-9]{2,}|[a-z]\d/g) ?? []), ...short]
      .map(stem)
      .filter((one) => !COMMON.has(one)),
  );
}

/** Tells which flaw "the open redirect" is, by its title and by the words that the answer put beside its id. */
export class Descriptions {
  readonly #byStem = new Map<string, Set<Flaw>>();

  constructor(flaws: readonly Flaw[]) {
    for (const flaw of flaws) this.learn(flaw, flaw.title);
  }

  learn(flaw: Flaw, words: string): void {
    for (const one of stemsOf(words)) this.#byStem.set(one, (this.#byStem.get(one) ?? new Set()).add(flaw));
  }

  learnFrom(passage: Passage, name: Place & { subject: Subject }): void {
    const [flaw, ...others] = name.subject.flaws;
    if (flaw && others.length === 0) this.learn(flaw, labelOf(passage, name));
  }

  /** Those that share the most words with the phrase. Empty if none shares any. */
  bestFor(phrase: string, among: readonly Flaw[]): Flaw[] {
    const fits = [...stemsOf(phrase)].flatMap((one) => this.#byStem.get(one) ?? []);
    const counts = among.map((flaw) => fits.filter((flaws) => flaws.has(flaw)).length);
    const most = counts.reduce((a, b) => Math.max(a, b), 1);
    return among.filter((_, at) => counts[at] === most);
  }
}

/** The words that a passage puts beside a name: "the open redirect (A)", "A: open redirect", "A is an open redirect". */
export function labelOf(passage: Passage, reference: Place): string {
  const text = (from: number, to: number): string =>
    passage.text.slice(Math.max(passage.ownFrom, from), to).replace(/ +/g, " ");
  const [, lead = ""] =
    /^(.*?)(?:\(|, ?(?:tracked as)?|\b(?:is|es)) ?$/.exec(text(reference.start - 80, reference.start)) ?? [];
  const [, rest = ""] =
    /^ ?\)?(?: ?[:(—–-] ?|, (?=(?:an?|una?|the) )| ?(?:is|es) )(.*)/.exec(text(reference.end, reference.end + 80)) ??
    [];
  return `${lead.split(/[,;:()]|\b(?:and|y|for|by|to|fixes)\b/).at(-1)} ${rest.split(/[,;:()]|\. |\b(?:and|y|that|que|with|con)\b/)[0]}`;
}
