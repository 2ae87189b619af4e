import { join } from "node:path";
import { HOUR_MS } from "../core/limits.ts";
import { syncSettings } from "../mirrors/feeds.ts";
import type { MirrorName } from "../mirrors/names.ts";
import { scheduleSyncs } from "../mirrors/schedule.ts";
import type { SyncState } from "../mirrors/schema.ts";
import { syncInThread } from "../mirrors/sync-thread.ts";
import type { App } from "./app.ts";
import { mirrorsOf } from "./mirrors.ts";
import type { Environment } from "./settings.ts";

/** What `sync.worker.ts` is started with. */
export interface SyncOrder {
  env: Environment;
  assets: string;
  mirror: MirrorName;
}

/** Until the app closes. */
export async function keepMirrorsFresh(app: App, log: (line: string) => void): Promise<SyncState> {
  const { assets, settings } = app;
  const script = join(assets, "sync.worker.js");
  const { state, stop } = scheduleSyncs({
    mirrors: await mirrorsOf(app),
    everyMs: syncSettings(app).everyHours * HOUR_MS,
    sync: (mirror, options) =>
      syncInThread(script, { env: { ...settings.env }, assets, mirror } satisfies SyncOrder, options),
    log,
  });
  app.onClose(stop);
  return state;
}
