import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "../../core/limits.ts";
import type { Caps } from "../../sandbox/supervise.ts";
import type { FileRecords } from "./records.ts";

const TIDY_EVERY_MS = 10 * SECOND_MS;
/** Bytes that have lain this long with no row waiting for them were cut off by a kill. */
const STRAY_AFTER_MS = 6 * HOUR_MS;
const SCRATCH_GRACE_MS = 10 * MINUTE_MS;

/** Runs the chores now and then again and again, one round at a time. Returns the way to stop, which awaits the last. */
export function keepTidy(chores: (() => Promise<void>)[], onError: (error: unknown) => void): () => Promise<unknown> {
  const round = (): Promise<unknown> => Promise.all(chores.map((chore) => chore())).catch(onError);
  let tidying = round();
  const timer = setInterval(() => {
    tidying = tidying.then(round);
  }, TIDY_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return tidying;
  };
}

export function removeStrayUploads(incoming: string, records: FileRecords): Promise<void> {
  return removeAbandoned(incoming, STRAY_AFTER_MS, (id) => records.isProcessing(id));
}

/** No run outlasts its time cap, so what is well past that belongs to none. */
export function removeStaleScratch(scratch: string, { timeMs }: Caps): Promise<void> {
  return removeAbandoned(scratch, timeMs + SCRATCH_GRACE_MS);
}

/** Removes what killed processes left in a working folder: whatever has gone unchanged for `idleMs`, unless wanted. */
async function removeAbandoned(
  folder: string,
  idleMs: number,
  isWanted?: (name: string) => Promise<boolean>,
): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    const changedAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? Number.POSITIVE_INFINITY;
    if (Date.now() - changedAt > idleMs && !(await isWanted?.(name))) await rm(path, { recursive: true, force: true });
  }
}
