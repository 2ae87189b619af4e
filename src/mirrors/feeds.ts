import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { SECOND_MS } from "../core/limits.ts";
import { invalidInput } from "../core/problem.ts";
import { type Feed, folderFeed, urlFeed } from "../net/feed.ts";
import { RETRY_WAITS_MS } from "../net/retry.ts";
import type { MirrorHost } from "./descriptor.ts";
import { messages } from "./messages.ts";

const SyncSettings = z.strictObject({
  /** A folder or URL that `vigia serve` and a bare `vigia sync` load from, on a closed network. */
  from: z.string().optional(),
  every_hours: z.number().min(0.01).max(500).default(6),
  retry_waits_seconds: z.array(z.number().min(0)).optional(),
});

export function syncSettings(host: MirrorHost): {
  from: string | undefined;
  everyHours: number;
  retryWaitsMs: readonly number[];
} {
  const { from, every_hours, retry_waits_seconds } = host.settings.section("sync", SyncSettings);
  const retryWaitsMs = retry_waits_seconds?.map((seconds) => seconds * SECOND_MS) ?? RETRY_WAITS_MS;
  // The server and a command run in different folders, and must find the same one.
  const place = from === undefined || isUrl(from) ? from : resolve(host.settings.home, from);
  return { from: place, everyHours: every_hours, retryWaitsMs };
}

/** One sub-folder ("nvd", "osv", ...) of what `--from` names. */
export function feedFrom(host: MirrorHost, from: string, folder: string): Feed {
  if (isUrl(from)) {
    const site = host.network.configured(`${from.replace(/\/+$/, "")}/${folder}`, "--from");
    return urlFeed(site, syncSettings(host).retryWaitsMs);
  }
  if (!statSync(from, { throwIfNoEntry: false })?.isDirectory()) {
    throw invalidInput(messages.from_not_a_folder({ from }));
  }
  return folderFeed(join(resolve(from), folder));
}

/** The files of an outside service. The arguments are those of `Network.service`. */
export function serviceFeed(host: MirrorHost, builtIn: string, override: string | undefined, setting: string): Feed {
  return urlFeed(host.network.service(builtIn, override, setting), syncSettings(host).retryWaitsMs);
}

function isUrl(place: string): boolean {
  return /^https?:\/\//i.test(place);
}
