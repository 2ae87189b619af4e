import * as z from "zod";
import { describeSources } from "../core/source.ts";
import { cutText, excerpt } from "../core/text.ts";
import type { KbRead, KnowledgeBase } from "../research/kb/knowledge-base.ts";
import { KbDocument } from "../research/kb/schema.ts";
import { describeHit } from "./kb-search.ts";
import type { ResearchTool } from "./outputs.ts";

const MAX_SECTIONS = 100;
const OUTLINE_SHARE = 0.15;
const NOTICE_CHARS = 200;

export function kbReadTool(kb: Pick<KnowledgeBase, "read">): ResearchTool<"kb_read", KbRead> {
  return {
    name: "kb_read",
    description:
      "Opens a knowledge-base document section by section, by the id that kb_search gave or by its publisher's id, " +
      "such as T1059.001, CWE-79 or WSTG-INPV-05.",
    input: z.object({
      id: z.string().trim().min(1).max(300),
      from: z.int().min(0).default(1).describe("The number of the first section"),
      limit: z.int().min(1).max(MAX_SECTIONS).default(20).describe("How many sections"),
    }),
    output: KbDocument,
    reachesNetwork: false,
    paging: "own",
    target: ({ id }) => id,
    sends: () => [],
    run: (input) => kb.read(input),
    render: renderDocument,
    links: ({ url }) => (url === "" ? [] : [{ url, origin: "mirror" }]),
  };
}

/** As many whole sections as fit, then the headings still to come, so that a model can jump to the one it needs. */
function renderDocument(document: KbDocument, maxChars: number): string {
  const { sections, outline, total_sections: total } = document;
  const head = [...document.notes, describeHit(document), describeSources(document.sources)].join("\n");
  const outlineChars = Math.floor(maxChars * OUTLINE_SHARE);
  let room = maxChars - head.length - outlineChars - NOTICE_CHARS;

  const shown: string[] = [];
  for (const { number, heading, text } of sections) {
    const whole = `## [${number}] ${heading}`.trimEnd().concat("\n", text);
    if (whole.length > room && shown.length > 0) break;
    shown.push(
      whole.length > room ? `${cutText(whole, room)}\n[The rest of this section does not fit the size limit.]` : whole,
    );
    room -= whole.length + 2;
  }

  const first = sections[0]?.number ?? 1;
  const last = first + shown.length - 1;
  const range = `Sections ${first}-${last} of ${total}.`;
  if (last === total) return [head, ...shown, `${range} This is the end.`].join("\n\n");
  const later = outline.filter(({ number }) => number > last).map(({ number, heading }) => `[${number}] ${heading}`);
  const toCome = later.length > 0 ? `\nStill to come: ${excerpt(later.join("; "), outlineChars)}` : "";
  return [head, ...shown, `${range} Call kb_read with from=${last + 1} for more.${toCome}`].join("\n\n");
}
