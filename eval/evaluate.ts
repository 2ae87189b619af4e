import { type App, createApp } from "../src/app/app.ts";
import { modelsPart } from "../src/app/models.ts";
import type { Environment } from "../src/app/settings.ts";
import { Failure } from "../src/core/problem.ts";
import { describeStop } from "../src/loop/answer.ts";
import { replyText } from "../src/loop/model-messages.ts";
import { askBare, askChat, type Reply } from "./ask.ts";
import { Lacking } from "./facts.ts";
import { throwawayCopy } from "./installation.ts";
import type { Question } from "./questions.ts";
import { type Fact, faultsOf } from "./score.ts";

export interface Attempt extends Reply {
  /** Empty if the answer is right. */
  faults: string[];
  seconds: number;
}

type Asked = Omit<Question, "facts">;

export interface Result extends Asked {
  chat: Attempt;
  /** Null if the bare model was left out. */
  bare: Attempt | null;
}

export interface Evaluation {
  model: string;
  results: Result[];
  skipped: (Asked & { reason: string })[];
}

interface Plan {
  env: Environment;
  /** The folder of the build. */
  assets: string;
  questions: readonly Question[];
  model: string | undefined;
  withBare: boolean;
  onAttempt(question: Asked, way: "chat" | "bare", attempt: Attempt): void;
}

export async function evaluate(plan: Plan): Promise<Evaluation> {
  const env = throwawayCopy(plan.env);
  const app = createApp(env, plan.assets);
  const mirrors = createApp({ ...env, VIGIA_OFFLINE: "1" }, plan.assets);
  try {
    const model = (await (await app.use(modelsPart)).catalogue.get(plan.model)).info.id;
    const { answerable, skipped } = await withFacts(plan.questions, mirrors);

    async function attempt({ facts, ...question }: Answerable, way: "chat" | "bare"): Promise<Attempt> {
      const started = performance.now();
      const reply = await (way === "chat" ? askChat : askBare)(app, model, question.text);
      const seconds = Math.round((performance.now() - started) / 1000);
      const made = { ...reply, faults: faultsIn(reply, question.text, facts), seconds };
      plan.onAttempt(question, way, made);
      return made;
    }

    // One way after the other, so that a server's cache keeps the system prompt and the tools between questions.
    const chats: [Answerable, Attempt][] = [];
    for (const question of answerable) chats.push([question, await attempt(question, "chat")]);
    const results: Result[] = [];
    for (const [question, chat] of chats) {
      const { facts: _, ...asked } = question;
      results.push({ ...asked, chat, bare: plan.withBare ? await attempt(question, "bare") : null });
    }
    return { model, results, skipped };
  } finally {
    await Promise.all([app.close(), mirrors.close()]);
  }
}

type Answerable = Asked & { facts: Fact[] };

async function withFacts(questions: readonly Question[], mirrors: App) {
  const answerable: Answerable[] = [];
  const skipped: Evaluation["skipped"] = [];
  for (const { facts, ...asked } of questions) {
    try {
      answerable.push({ ...asked, facts: await facts(mirrors) });
    } catch (error) {
      if (!(error instanceof Lacking || error instanceof Failure)) throw error;
      skipped.push({ ...asked, reason: error.message });
    }
  }
  return { answerable, skipped };
}

/** What a model says before a look-up is not its answer. */
function faultsIn({ answer, steps }: Reply, question: string, facts: readonly Fact[]): string[] {
  const last = steps.at(-1);
  const hasAnswered = answer.stop_reason === "done" || answer.stop_reason === "steps";
  if (!last || !hasAnswered) return [`no answer: ${describeStop(answer)}`];
  return faultsOf(question, replyText(last.reply), facts);
}
