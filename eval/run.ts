/** `npm run eval`. docs/evaluation.md says what it measures. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { ROOT } from "../scripts/bundle.ts";
import { Failure } from "../src/core/problem.ts";
import { evaluate } from "./evaluate.ts";
import { HALVES, type Half, QUESTIONS } from "./questions.ts";
import { describeSummary, summarise } from "./summary.ts";
import { transcriptOf } from "./transcript.ts";

const command = new Command("npm run eval --")
  .description("Asks a model analysts' questions, through the chat and bare, and scores its answers by the mirrors.")
  .option("--model <id>", "a model from `vigia models` (default: the first)")
  .addOption(new Option("--half <half>", "only that half of the questions").choices(HALVES))
  .option("--only <ids...>", "only these questions, as in t3 h12")
  .option("--no-bare", "do not ask the bare model")
  .option("--out <folder>", "where to save the transcripts (default: a new folder in eval/results)")
  .option("--json", "print the figures as JSON")
  .parse();
const options = command.opts<{
  model?: string;
  half?: Half;
  only?: string[];
  bare: boolean;
  out?: string;
  json?: true;
}>();

const ofHalf = QUESTIONS.filter(({ half }) => half === (options.half ?? half));
const stray = options.only?.find((id) => !ofHalf.some((question) => question.id === id));
if (stray) command.error(`There is no question ${stray}. The ids run from ${ofHalf[0]?.id} to ${ofHalf.at(-1)?.id}.`);
const assets = join(ROOT, "dist");
if (!existsSync(assets)) command.error("vigia has not been built. Run: npm run build");

// npm runs a script in the package's folder, and gives the one that the user was in as INIT_CWD.
const folder = options.out
  ? resolve(process.env.INIT_CWD ?? "", options.out)
  : join(ROOT, "eval", "results", new Date().toISOString().slice(0, 19).replaceAll(":", ""));

function save(name: string, text: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text);
}

// The throwaway installation is removed at exit, which a signal would pass by.
process.on("SIGINT", () => process.exit(130));

const evaluation = await evaluate({
  env: process.env,
  assets,
  questions: ofHalf.filter(({ id }) => options.only?.includes(id) ?? true),
  model: options.model,
  withBare: options.bare,
  onAttempt({ id, text }, way, attempt) {
    save(`${id}-${way}.txt`, transcriptOf(text, attempt));
    console.error(`${id} ${way}, ${attempt.seconds} s: ${attempt.faults.join("; ") || "right"}`);
  },
}).catch((error: unknown) => {
  if (error instanceof Failure) return command.error(error.message);
  throw error;
});
if (evaluation.results.length === 0) {
  command.error(`No question could be asked. ${evaluation.skipped[0]?.reason} Run: vigia sync`);
}

const summary = summarise(evaluation);
const json = JSON.stringify(summary, null, 2);
save("summary.json", `${json}\n`);
console.log(options.json ? json : `${describeSummary(summary)}\nThe transcripts are in ${folder}`);
// A server that went down would otherwise pass for a poor model.
const attempts = evaluation.results.flatMap(({ chat, bare }) => [chat, bare]);
if (attempts.some((attempt) => attempt?.answer.stop_reason === "error")) process.exitCode = 1;
