import type { Block } from "../text/blocks.ts";
import { FIELD, type Setting } from "./scene.ts";
import { inDoubt, isWithin, type Subject } from "./subject.ts";

type Inherited = Omit<Setting, "beside" | "isHeading">;

interface Entry extends Inherited {
  block: Block;
  /** Whether it named its own subject. */
  isOwn: boolean;
}

/** Carries a subject from a heading or an introduction to what stands under it, and from one paragraph to the next. */
export class Outline {
  readonly #whole: Inherited;
  readonly #open: Entry[] = [];

  constructor(subject: Subject) {
    this.#whole = { subject, product: undefined, lead: "", isConfined: false };
  }

  enter(block: Block): Inherited {
    const closed: Entry[] = [];
    while ((this.#open.at(-1)?.block.depth ?? 0) >= block.depth) closed.unshift(...this.#open.splice(-1));
    const parent = this.#open.at(-1) ?? this.#whole;
    const [sibling] = closed;
    if (!sibling || block.kind === "heading") return parent;

    if (block.kind !== "paragraph") {
      if (block.kind === "item" && FIELD.test(block.text)) return { ...sibling, lead: parent.lead };
      const strays = sibling.isOwn && !isWithin(sibling.subject, parent.subject);
      return strays ? { ...parent, subject: inDoubt(parent.subject, sibling.subject) } : parent;
    }
    const isUnderOwnHeading = "isOwn" in parent && parent.isOwn && parent.subject.isSure;
    const last = closed.at(-1) ?? sibling;
    const isAfterOthers =
      closed.some((one) => one.block.kind !== "paragraph" && one.isOwn) &&
      (last === sibling || !isWithin(last.subject, sibling.subject) || sibling.block.kind !== "paragraph");
    if (isUnderOwnHeading || isAfterOthers) return parent;
    return { ...sibling, lead: parent.lead };
  }

  leave(entry: Entry): void {
    this.#open.push(entry);
  }
}
