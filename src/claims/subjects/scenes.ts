import { type Cast, MAX_GROUP } from "./cast.ts";
import { Descriptions } from "./descriptions.ts";
import { Discourse } from "./discourse.ts";
import type { Names } from "./names.ts";
import { Outline } from "./outline.ts";
import { namedInPart, type Part, sentencesIn } from "./parts.ts";
import { isOfAnotherFlaw } from "./references.ts";
import type { Scene, Setting } from "./scene.ts";
import { carried, flawsOf, inDoubt, oneOf, type Subject, sure } from "./subject.ts";
import { TableReader } from "./table.ts";

const MAX_LABEL_CHARS = 70;
const MAX_LEAD_CHARS = 200;

/** Reads an answer from top to bottom, as a reader does, and keeps track of what it is about. */
export function scenesOf(answer: readonly Part[], question: readonly Part[], cast: Cast, names: Names): Scene[] {
  const descriptions = new Descriptions(cast.pool);
  for (const { passage, named } of sentencesIn(question)) {
    for (const reference of named) descriptions.learnFrom(passage, reference);
  }
  const discourse = new Discourse({ names, descriptions, pool: cast.pool }, cast);
  const table = new TableReader(discourse);
  const outline = new Outline(carried(oneOf(cast.cast)));

  const opening = subjectOfQuestion(question, cast);

  return answer.flatMap((part, at) => {
    const { block, cells } = part;
    discourse.enter(block.kind !== "paragraph" && block.kind !== "heading");
    const outer = {
      ...outline.enter(block),
      ...(at === 0 && block.kind === "paragraph" && opening && { subject: opening }),
    };
    const subject = listedUnder(part, answer.slice(at + 1, at + MAX_GROUP)) ?? outer.subject;
    const setting: Setting = {
      ...outer,
      subject,
      lead: block.kind === "item" ? outer.lead : "",
      isHeading: false,
      beside: [],
    };
    const scenes = block.cells ? table.read(part, setting) : discourse.read(cells[0] ?? [], setting);

    const last = scenes.at(-1);
    const isOwn = scenes.some(({ references }) => references.length > 0);
    const line = last?.passage.between(0, last.passage.text.length) ?? "";
    const lead = block.kind === "heading" ? `${outer.lead} ${line}` : line.endsWith(":") ? line : outer.lead;
    outline.leave({
      block,
      isOwn,
      subject: last && isOwn ? last.topic : outer.subject,
      product: last?.lastProduct,
      lead: lead.slice(-MAX_LEAD_CHARS),
      isConfined: outer.isConfined || (isOwn && block.kind !== "paragraph"),
    });
    return scenes;
  });
}

/** An answer begins where the question left off. */
function subjectOfQuestion(question: readonly Part[], { asked, pool }: Cast): Subject | undefined {
  if (asked.length > 0) return asked.length === 1 && asked[0]?.evidenceId ? carried(oneOf(asked)) : undefined;
  const passages = sentencesIn(question).map(({ passage }) => passage);
  return passages.some((passage) => isOfAnotherFlaw({ start: 0, end: passage.text.length }, passage, pool))
    ? inDoubt()
    : undefined;
}

/** A short label such as "In KEV:" is said of each flaw in the list under it. */
function listedUnder(part: Part, following: readonly Part[]): Subject | undefined {
  const { kind, text } = part.block;
  const introduces = kind === "heading" || (kind === "paragraph" && text.trimEnd().endsWith(":"));
  if (!introduces || text.trim().length > MAX_LABEL_CHARS || namedInPart(part).length > 0) return undefined;
  const end = following.findIndex(({ block }) => block.kind !== "item");
  const named = following.slice(0, end < 0 ? undefined : end).map((item) => namedInPart(item)[0]);
  return named.length > 0 && named.every((subject) => subject !== undefined) ? sure(flawsOf(named)) : undefined;
}
