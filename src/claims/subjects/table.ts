import type { Discourse } from "./discourse.ts";
import type { Part } from "./parts.ts";
import { MAX_BESIDE, type Scene, type Setting } from "./scene.ts";

type Heading = Pick<Setting, "subject" | "product">;

const MAX_DESCRIBING_CHARS = 160;

/** A cell is about the flaw of its row, or else that of its column. */
export class TableReader {
  readonly #discourse: Discourse;
  #columns: (Heading | undefined)[] = [];

  constructor(discourse: Discourse) {
    this.#discourse = discourse;
  }

  read({ block, cells, isHeadedBySide }: Part, inherited: Setting): Scene[] {
    const isHead = block.kind === "head";
    const alone = cells.map((cell) => this.#discourse.read(cell, { ...inherited, isHeading: isHead }));
    const firsts = alone.map(([scene]) => scene);
    const named = firsts.filter((scene) => scene?.references.some(({ by }) => by === "name"));
    // A row such as "CVE | A | B" names the flaws of the columns.
    const namesColumns = isHead || (named.length > 1 && named.length >= cells.length - 1 && named[0] !== firsts[0]);
    const earlier = isHead ? [] : this.#columns;
    if (namesColumns) {
      this.#columns = firsts
        .map(headingOf)
        .map((heading, at) => heading && { ...heading, product: heading.product ?? earlier[at]?.product });
    }
    if (isHead) return alone.flat();

    const sides = firsts.slice(0, 2).filter((scene) => scene?.references.length);
    const row = namesColumns
      ? undefined
      : headingOf(named[0] ?? sides.findLast((scene) => scene?.topic.isSure) ?? sides[0]);
    const product = firsts.map((scene) => scene?.passage.own("product")[0]?.text).find(Boolean) ?? inherited.product;
    const beside = cells
      .flat()
      .slice(0, MAX_BESIDE)
      .map(({ passage }) => passage);
    const [flaw, ...others] = row && named.length === 1 ? row.subject.flaws : [];
    if (flaw && others.length === 0) {
      for (const { text, ownFrom } of beside)
        this.#discourse.lexicon.descriptions.learn(flaw, text.slice(ownFrom, MAX_DESCRIBING_CHARS));
    }
    return cells.flatMap((cell, at) => {
      const column = at > 0 && (namesColumns || named.length === 0) ? this.#columns[at] : undefined;
      const heading = column ?? row;
      return this.#discourse.read(cell, {
        subject: heading?.subject ?? inherited.subject,
        product: column?.product ?? product,
        isConfined: heading !== undefined || inherited.isConfined,
        isHeading: at === 0 && isHeadedBySide,
        lead: "",
        beside,
      });
    });
  }
}

function headingOf(scene: Scene | undefined): Heading | undefined {
  if (!scene?.references.length) return undefined;
  const subject = scene.references.find(({ by }) => by === "name")?.subject ?? scene.topic;
  return { subject: { ...subject, isNamed: true }, product: scene.passage.own("product")[0]?.text };
}
