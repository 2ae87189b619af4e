/** The metric of scrapinghub's article-extraction benchmark: shared runs of four words. */

interface PageScore {
  precision: number | undefined;
  recall: number | undefined;
}

const RUN_WORDS = 4;

export function scorePage(truth: string, output: string): PageScore {
  const wanted = runsOf(truth);
  const given = runsOf(output);
  const unmatched = new Map<string, number>();
  for (const run of wanted) unmatched.set(run, (unmatched.get(run) ?? 0) + 1);
  let shared = 0;
  for (const run of given) {
    const left = unmatched.get(run) ?? 0;
    if (left > 0) shared++;
    unmatched.set(run, left - 1);
  }
  return {
    precision: given.length > 0 ? shared / given.length : undefined,
    recall: wanted.length > 0 ? shared / wanted.length : undefined,
  };
}

/** F1 comes from the two means, and is not a mean of each page's F1. */
export function overall(scores: readonly PageScore[]): { precision: number; recall: number; f1: number } {
  const precision = mean(scores.flatMap((score) => score.precision ?? []));
  const recall = mean(scores.flatMap((score) => score.recall ?? []));
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

function runsOf(text: string): string[] {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const count = words.length === 0 ? 0 : Math.max(1, words.length - RUN_WORDS + 1);
  return Array.from({ length: count }, (_, start) => words.slice(start, start + RUN_WORDS).join(" "));
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
