import { copyFile, mkdir, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type Message, messageIn, worded } from "../../../core/message.ts";
import { explanationOf, Failure, toProblem } from "../../../core/problem.ts";
import type { SyncOptions, SyncStep } from "../../../core/sync.ts";
import type { Feed } from "../../../net/feed.ts";
import { Unreadable } from "../unreadable.ts";
import { messages } from "./messages.ts";

export type Outcome = Omit<SyncStep, "source" | "item">;

/** One run of a sync, as its steps see it. */
export interface SyncJob extends SyncOptions {
  feeds: Record<"nvd" | "epss" | "kev", Feed>;
  /** Where downloads are kept until they are loaded. */
  staging: string;
}

/** Runs and reports one step, and says whether it succeeded. A step that gives undefined had nothing to do. */
export async function runStep(
  job: SyncJob,
  source: string,
  item: string,
  work: () => Promise<Outcome | undefined>,
): Promise<boolean> {
  job.signal.throwIfAborted();
  let outcome: Outcome | undefined;
  try {
    outcome = await work();
  } catch (error) {
    job.signal.throwIfAborted();
    outcome = { status: "failed", ...worded("message", reasonOf(error)) };
  }
  if (outcome) job.report({ type: "step", step: { source, item, ...outcome } });
  return outcome?.status !== "failed";
}

function reasonOf(error: unknown): Message {
  const problem = toProblem(error);
  const isUnreadable = error instanceof Failure ? error instanceof Unreadable : problem.code === "internal";
  return isUnreadable ? messages.unreadable({ cause: explanationOf(error) }) : messageIn(problem, "message");
}

/**
 * Hands `use` a feed's file on this machine, and returns undefined if the feed has none. A download is removed
 * afterwards, unless it is what was asked for.
 */
export async function withFeedFile<T>(
  job: SyncJob,
  source: keyof SyncJob["feeds"],
  name: string,
  use: (path: string) => Promise<T>,
): Promise<T | undefined> {
  const saveAs = join(job.staging, source, name);
  const label = worded("label", messages.downloading({ file: name }));
  const path = await job.feeds[source].file(name, {
    saveAs,
    signal: job.signal,
    onProgress: (done, total) => job.report({ type: "progress", ...label, done, total }),
  });
  if (path === null) return undefined;
  try {
    const result = await use(path);
    if (job.downloadTo !== undefined) await keep(path, join(job.downloadTo, source, name));
    return result;
  } finally {
    if (path === saveAs) await rm(saveAs, { force: true });
  }
}

async function keep(path: string, target: string): Promise<void> {
  if (resolve(path) === resolve(target)) return;
  await mkdir(dirname(target), { recursive: true });
  await copyFile(path, target);
}

/** With `--from`, whatever is there is loaded. The sources themselves must have every file. */
export function absent(job: SyncJob, name: string): Outcome | undefined {
  if (job.from !== undefined) return undefined;
  return { status: "failed", ...worded("message", messages.file_absent({ file: name })) };
}
