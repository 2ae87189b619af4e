import { parentPort, workerData } from "node:worker_threads";
import { createApp } from "./app.ts";
import { syncSettings } from "./feeds.ts";
import { syncMirror } from "./mirrors.ts";
import type { SyncOrder } from "./sync-schedule.ts";

// Syncs one mirror for `vigia serve`, on a thread of its own so that requests never wait for it.
const { env, assets, mirror }: SyncOrder = workerData;
const app = createApp(env, assets);
const stop = new AbortController();
parentPort?.once("message", () => stop.abort());
try {
  await syncMirror(app, mirror, {
    from: syncSettings(app).from,
    signal: stop.signal,
    report: (event) => parentPort?.postMessage(event),
  });
} finally {
  await app.close();
}
// Ends this thread only, which idle connections would otherwise keep alive.
process.exit();
