import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "../core/limits.ts";
import { messageOf } from "../core/problem.ts";
import type { SyncEvent } from "../core/sync.ts";
import type { SyncState } from "../server/schema.ts";
import type { App } from "./app.ts";
import { syncSettings } from "./feeds.ts";
import { MIRROR_NAMES, type MirrorName, mirrorOf } from "./mirrors.ts";
import type { Environment } from "./settings.ts";

export interface SyncOrder {
  env: Environment;
  assets: string;
  mirror: MirrorName;
}

export const NO_SYNC: SyncState = { enabled: false, running: null, next_at: null, failures: [] };

const RETRY_AFTER_MS = 20 * MINUTE_MS;
const STOP_GRACE_MS = 3 * SECOND_MS;

/** Keeps the mirrors fresh until the app closes. The state that it returns is kept up to date. */
export function scheduleSyncs(app: App, log: (message: string) => void): SyncState {
  const everyMs = syncSettings(app).everyHours * HOUR_MS;
  const state: SyncState = { ...NO_SYNC, enabled: true };
  const closing = new AbortController();

  async function round(isFirst: boolean): Promise<void> {
    const failures: string[] = [];
    let offlineMirrors = 0;
    for (const mirror of MIRROR_NAMES) {
      // A restart is no reason to ask the sources again.
      if (closing.signal.aborted || (isFirst && (await isFresh(app, mirror, everyMs)))) continue;
      state.running = { mirror, label: "Starting", done: 0, total: null };
      await runWorker(app, mirror, closing.signal, (event) => {
        if (event.type === "progress")
          state.running = { mirror, label: event.label, done: event.done, total: event.total };
        else if (event.type === "notice") log(event.message);
        else if (event.step.rule === "offline") offlineMirrors++;
        else if (event.step.status === "failed")
          failures.push(`${event.step.source} ${event.step.item}: ${event.step.message}`);
      }).catch((error: unknown) => failures.push(`${mirror}: ${messageOf(error)}`));
    }
    Object.assign(state, { running: null, failures, enabled: offlineMirrors < MIRROR_NAMES.length });
    if (!closing.signal.aborted) for (const failure of failures) log(`Sync failed: ${failure}`);
  }

  async function run(): Promise<void> {
    for (let isFirst = true; state.enabled && !closing.signal.aborted; isFirst = false) {
      await round(isFirst);
      const waitMs = state.failures.length > 0 ? Math.min(RETRY_AFTER_MS, everyMs) : everyMs;
      state.next_at = state.enabled ? new Date(Date.now() + waitMs).toISOString() : null;
      await sleep(waitMs, undefined, { signal: closing.signal }).catch(() => {});
    }
  }

  const running = run();
  app.onClose(() => {
    closing.abort();
    return running;
  });
  return state;
}

async function isFresh(app: App, mirror: MirrorName, everyMs: number): Promise<boolean> {
  try {
    const sources = (await mirrorOf(app, mirror)).sources();
    return (
      sources.length > 0 &&
      sources.every(
        ({ status, fetched_at, detail }) =>
          status === "ok" && !detail && Date.now() - Date.parse(fetched_at ?? "") < everyMs,
      )
    );
  } catch {
    // The sync will meet the same fault, and report it.
    return false;
  }
}

async function runWorker(
  app: App,
  mirror: MirrorName,
  closing: AbortSignal,
  onEvent: (event: SyncEvent) => void,
): Promise<void> {
  const order: SyncOrder = { env: { ...app.settings.env }, assets: app.assets, mirror };
  const worker = new Worker(join(app.assets, "sync.worker.js"), { workerData: order }).on("message", onEvent);
  const stop = (): void => {
    worker.postMessage("stop");
    setTimeout(() => void worker.terminate(), STOP_GRACE_MS).unref();
  };
  closing.addEventListener("abort", stop);
  try {
    await once(worker, "exit");
  } finally {
    closing.removeEventListener("abort", stop);
  }
}
