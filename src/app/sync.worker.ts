import { workerData } from "node:worker_threads";
import { syncSettings } from "../mirrors/feeds.ts";
import { syncForParent } from "../mirrors/sync-thread.ts";
import { createApp } from "./app.ts";
import { mirrorOf } from "./mirrors.ts";
import type { SyncOrder } from "./sync-schedule.ts";

const { env, assets, mirror }: SyncOrder = workerData;
const app = createApp(env, assets);
try {
  await syncForParent(await mirrorOf(app, mirror), syncSettings(app).from);
} finally {
  await app.close();
}
// Ends this thread only, which idle connections would otherwise keep alive.
process.exit();
