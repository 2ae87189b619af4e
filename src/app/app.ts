import { join } from "node:path";
import { lazy } from "../core/lazy.ts";
import { createNetwork, type Network } from "../net/network.ts";
import type { Blobs } from "../store/blobs.ts";
import type { RateCounter } from "../store/rate-counter.ts";
import type { UserDb } from "../store/user-db.ts";
import { type Environment, readSettings, type Settings } from "./settings.ts";

/**
 * The settings, and the parts built from them. Each part is a file of this folder that exports a builder, such as
 * `cvePart(app)`; `app.use(cvePart)` builds it once. A command imports only the parts that it needs, and so starts fast.
 */
export interface App {
  settings: Settings;
  network: Network;
  /** The folder of the build: workers, the parser's bundle, built-in data and the web app. */
  assets: string;
  /** A path under VIGIA_HOME. */
  path(...segments: string[]): string;
  use<Part>(build: (app: App) => Promise<Part>): Promise<Part>;
  userDb(): Promise<UserDb>;
  blobs(): Promise<Blobs>;
  rates(): Promise<RateCounter>;
  /** Runs at `close`, the last one registered first. */
  onClose(release: () => unknown): void;
  close(): Promise<void>;
}

export function createApp(env: Environment, assets: string): App {
  const settings = readSettings(env);
  const parts = new Map<unknown, () => Promise<unknown>>();
  const releases: (() => unknown)[] = [];

  const app: App = {
    settings,
    network: createNetwork(settings),
    assets,
    path: (...segments) => join(settings.home, ...segments),
    use<Part>(build: (app: App) => Promise<Part>): Promise<Part> {
      const part = parts.get(build) ?? lazy(() => build(app));
      parts.set(build, part);
      return part() as Promise<Part>;
    },
    userDb: lazy(async () => {
      const db = await (await import("./open-stores.ts")).openUserDb(settings);
      app.onClose(() => db.destroy());
      return db;
    }),
    blobs: lazy(async () => (await import("./open-stores.ts")).openBlobs(settings, app.network)),
    rates: lazy(async () => (await import("../store/rate-counter.ts")).rateCounter(await app.userDb())),
    onClose: (release) => void releases.push(release),
    async close() {
      for (const release of releases.splice(0).reverse()) await release();
    },
  };
  return app;
}
