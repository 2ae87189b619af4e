import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { SECOND_MS } from "../core/limits.ts";
import { invalidInput } from "../core/problem.ts";
import { type Feed, folderFeed, urlFeed } from "../net/feed.ts";
import { RETRY_WAITS_MS } from "../net/retry.ts";
import type { App } from "./app.ts";

const SyncSettings = z.strictObject({
  /** A folder or URL that `vigia serve` and a bare `vigia sync` load from, on a closed network. */
  from: z.string().optional(),
  every_hours: z.number().min(0.01).max(500).default(6),
  retry_waits_seconds: z.array(z.number().min(0)).optional(),
});

export function syncSettings(app: App): {
  from: string | undefined;
  everyHours: number;
  retryWaitsMs: readonly number[];
} {
  const { from, every_hours, retry_waits_seconds } = app.settings.section("sync", SyncSettings);
  const retryWaitsMs = retry_waits_seconds?.map((seconds) => seconds * SECOND_MS) ?? RETRY_WAITS_MS;
  // The server and a command run in different folders, and must find the same one.
  const place = from === undefined || isUrl(from) ? from : resolve(app.settings.home, from);
  return { from: place, everyHours: every_hours, retryWaitsMs };
}

/** One sub-folder ("nvd", "osv", ...) of what `--from` names. */
export function feedFrom(app: App, from: string, folder: string): Feed {
  if (isUrl(from)) {
    const site = app.network.configured(`${from.replace(/\/+$/, "")}/${folder}`, "--from");
    return urlFeed(site, syncSettings(app).retryWaitsMs);
  }
  if (!statSync(from, { throwIfNoEntry: false })?.isDirectory()) {
    throw invalidInput(`${from} is not a folder. --from takes a folder or URL laid out as --download-to writes it.`);
  }
  return folderFeed(join(resolve(from), folder));
}

/** The files of an outside service. The arguments are those of `Network.service`. */
export function serviceFeed(app: App, builtIn: string, override: string | undefined, setting: string): Feed {
  return urlFeed(app.network.service(builtIn, override, setting), syncSettings(app).retryWaitsMs);
}

function isUrl(place: string): boolean {
  return /^https?:\/\//i.test(place);
}
