import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/bundle.ts";
import type { KnowledgeBase } from "../src/research/kb/knowledge-base.ts";
import type { KbHit } from "../src/research/kb/schema.ts";

interface Question {
  lang: string;
  query: string;
  isAnswer(hit: KbHit): boolean;
}

/** The questions that the weights were chosen on. */
export function tuningQuestions(): Question[] {
  return linesOf(join(ROOT, "src/research/kb/testdata/questions.tsv")).map((line) => {
    const [lang = "", query = "", labels = ""] = line.split("\t");
    const isAnswer = ({ external_id: id, path }: KbHit): boolean =>
      labels.split(" ").some((label) => `${id}.`.startsWith(`${label}.`) || path?.includes(label));
    return { lang, query, isAnswer };
  });
}

/** Questions that are only scored, from a file of JSON lines. */
export function heldOutQuestions(file: string): Question[] {
  return linesOf(file).map((line) => {
    const { lang, query, relevant }: Omit<Question, "isAnswer"> & { relevant: Partial<KbHit>[] } = JSON.parse(line);
    const isAnswer = (hit: KbHit): boolean =>
      relevant.some(
        ({ source, path, external_id }) =>
          source === hit.source && (path ? path === hit.path : external_id === hit.external_id),
      );
    return { lang, query, isAnswer };
  });
}

/** Recall@5 and MRR@10 for one language, searching by the question's text alone. */
export async function scoreQuestions(
  kb: KnowledgeBase,
  questions: readonly Question[],
  lang: string,
): Promise<{ recall: number; mrr: number; count: number }> {
  const ranks: number[] = [];
  for (const { query, isAnswer } of questions.filter((question) => question.lang === lang)) {
    ranks.push((await kb.search({ query, limit: 10 })).data.findIndex(isAnswer) + 1 || Infinity);
  }
  return {
    recall: ranks.filter((rank) => rank <= 5).length / ranks.length,
    mrr: ranks.reduce((sum, rank) => sum + 1 / rank, 0) / ranks.length,
    count: ranks.length,
  };
}

function linesOf(file: string): string[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));
}
