import type { Block } from "./blocks.ts";
import { mentionsIn } from "./ids.ts";
import { anyOf, startsWith } from "./pattern.ts";
import { textAfter } from "./plain.ts";
import type { Topic } from "./subjects.ts";

const FIELD_NAME = anyOf(
  "cvss\\w*, epss, kev, cisa, percentile?, severity, score, fix\\w*, patch\\w*, upgrade, remediation",
  "gravedad, severidad, puntuacion, correg\\w+, correccion, solucion, parche, actuali\\w+",
);
const FIELD = startsWith(`\\W*(?:\\w+ ){0,2}${FIELD_NAME}`);

/** Follows the topic down the answer's outline: from a heading to its paragraphs, and from an item to those under it. */
export class Outline {
  readonly #frames: { depth: number; topic: Topic }[] = [];
  readonly #whole: Topic;

  /** `whole` is what the answer is about if it names one thing only. */
  constructor(whole: Topic) {
    this.#whole = whole;
  }

  /** The topic with which a block begins. */
  enter({ kind, depth, text }: Block): Topic {
    // A list's next item is about something else, unless it is one more field: "- CVE: …", "- CVSS: …".
    const goesOn = kind === "paragraph" || (kind !== "heading" && FIELD.test(textAfter(text, 0)));
    while ((this.#frames.at(-1)?.depth ?? 0) >= (goesOn ? depth + 1 : depth)) this.#frames.pop();
    return this.#frames.length > 0 ? this.#frames.at(-1)?.topic : this.#whole;
  }

  /** `topic` is the one with which the block ended. */
  leave({ depth, text }: Block, topic: Topic): void {
    const [first] = mentionsIn(text);
    if (!first) return;
    const outer = this.#frames.findLast((frame) => frame.depth < depth)?.topic;
    // Under a heading on one CVE, another that is named in passing does not take over, but it leaves a doubt.
    const isInPassing = Boolean(outer) && outer !== topic && /\w/.test(text.slice(0, first.start));
    if (this.#frames.at(-1)?.depth === depth) this.#frames.pop();
    this.#frames.push({ depth, topic: isInPassing ? null : topic });
  }
}
