import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { explanationOf, invalidInput, unavailable } from "../core/problem.ts";
import type { SyncEvent, SyncOptions, SyncStep } from "../core/sync.ts";
import { messages } from "./messages.ts";
import type { Mirror } from "./mirror.ts";

/** Syncs each mirror in turn, and returns every step. A run that found nothing at all to load is a failure. */
export async function syncMirrors(mirrors: readonly Mirror[], options: SyncOptions): Promise<SyncStep[]> {
  const { from } = options;
  const downloadTo = options.downloadTo === undefined ? undefined : await madeFolder(options.downloadTo);
  const steps: SyncStep[] = [];
  const report = (event: SyncEvent): void => {
    if (event.type === "step") steps.push(event.step);
    options.report(event);
  };
  for (const mirror of mirrors) await mirror.sync({ ...options, downloadTo, report });

  if (steps.length > 0) return steps;
  if (from === undefined) throw unavailable(messages.no_first_copy());
  const folders = mirrors.flatMap(({ descriptor }) => descriptor.folders);
  throw invalidInput(messages.nothing_to_load({ from, folders }));
}

async function madeFolder(typed: string): Promise<string> {
  const folder = resolve(typed);
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw invalidInput(messages.download_folder_unusable({ cause: explanationOf(error) }));
  });
  return folder;
}
