import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/bundle.ts";
import type { KnowledgeBase } from "../src/research/kb/knowledge-base.ts";
import type { KbHit } from "../src/research/kb/schema.ts";
import { ENGLISH_STOP_WORDS, SPANISH_STOP_WORDS, wordsOf } from "../src/research/kb/search/words.ts";
import { mean } from "./statistics.ts";

type Found = Pick<KbHit, "id" | "external_id" | "path">;

interface Question {
  lang: string;
  query: string;
  labels: string[];
  isAnswer(found: Found): boolean;
}

/** The questions that the weights were chosen on. */
export function tuningQuestions(): Question[] {
  return questionsIn(
    "src/research/kb/testdata/questions.tsv",
    (label, { external_id, path }) => `${external_id}.`.startsWith(`${label}.`) || (path ?? "").includes(label),
  );
}

/** Questions that are only scored. Nothing may be changed to suit them. */
export function unseenQuestions(): Question[] {
  return questionsIn("bench/testdata/unseen-questions.tsv", (label, { id }) => label === id);
}

/** For each question, 1 or 0 for an answer among the first five, and 1/rank of the first answer among the first ten. */
export async function scoreEach(
  questions: readonly Question[],
  firstTen: (query: string) => Promise<Found[]> | Found[],
): Promise<{ recall: number[]; mrr: number[] }> {
  const ranks: number[] = [];
  for (const { query, isAnswer } of questions) ranks.push((await firstTen(query)).findIndex(isAnswer) + 1 || Infinity);
  return { recall: ranks.map((rank) => Number(rank <= 5)), mrr: ranks.map((rank) => 1 / rank) };
}

/** Recall@5 and MRR@10 for one language, searching by the question's text alone. */
export async function scoreQuestions(
  kb: KnowledgeBase,
  questions: readonly Question[],
  lang: string,
): Promise<{ recall: number; mrr: number }> {
  const asked = questions.filter((question) => question.lang === lang);
  const { recall, mrr } = await scoreEach(asked, async (query) => (await kb.search({ query, limit: 10 })).data);
  return { recall: mean(recall), mrr: mean(mrr) };
}

/**
 * Whether two questions are too alike for one to test what the other tuned: they share two words or more, and at
 * least half of the shorter one's. Stop words do not count, and the rest are cut to five letters to lose their endings.
 */
export function areClose(one: string, other: string): boolean {
  const [ours, theirs] = [stemsOf(one), stemsOf(other)];
  const shared = [...ours].filter((stem) => theirs.has(stem)).length;
  const isSame = shared === ours.size && shared === theirs.size;
  return isSame || (shared >= 2 && shared * 2 >= Math.min(ours.size, theirs.size));
}

function stemsOf(text: string): Set<string> {
  const words = wordsOf(text).filter((word) => !ENGLISH_STOP_WORDS.has(word) && !SPANISH_STOP_WORDS.has(word));
  return new Set(words.map((word) => word.slice(0, 5)));
}

function questionsIn(file: string, matches: (label: string, found: Found) => boolean): Question[] {
  return readFileSync(join(ROOT, file), "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => {
      const [lang = "", query = "", answers = ""] = line.split("\t");
      const labels = answers.split(" ");
      return { lang, query, labels, isAnswer: (found) => labels.some((label) => matches(label, found)) };
    });
}
