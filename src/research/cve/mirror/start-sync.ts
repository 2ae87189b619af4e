import { SECOND_MS } from "../../../core/limits.ts";
import { worded } from "../../../core/message.ts";
import { unavailable } from "../../../core/problem.ts";
import type { SyncOptions } from "../../../core/sync.ts";
import type { MirrorHost } from "../../../mirrors/descriptor.ts";
import { feedFrom, syncSettings } from "../../../mirrors/feeds.ts";
import { type Feed, urlFeed } from "../../../net/feed.ts";
import { syncCves } from "../sync/sync.ts";
import { messages } from "./descriptor-messages.ts";
import { CVE_FEEDS } from "./feeds.ts";
import { cveService, nvdApiOf } from "./services.ts";

/** NVD allows 5 requests in 30 seconds, and 50 with a key. */
const NVD_PAUSE_MS = 6 * SECOND_MS;
const NVD_PAUSE_WITH_KEY_MS = 0.7 * SECOND_MS;

export async function syncCveMirror(host: MirrorHost, mirrorPath: string, options: SyncOptions): Promise<void> {
  const { from } = options;
  const { offline, variable } = host.settings;
  const { retryWaitsMs } = syncSettings(host);
  const feed = (name: (typeof CVE_FEEDS)[number]): Feed =>
    from === undefined ? urlFeed(cveService(host, `${name}_feeds_url`).site, retryWaitsMs) : feedFrom(host, from, name);

  const unreachable = new Set(
    CVE_FEEDS.filter((name) => from === undefined && offline && cveService(host, `${name}_feeds_url`).isBuiltIn),
  );
  const { isBuiltIn: isNvdItself } = cveService(host, "nvd_api_url");
  const usesApi = from === undefined && !(offline && isNvdItself);
  if (unreachable.size === CVE_FEEDS.length && !usesApi) {
    throw unavailable(messages.offline(), { rule: "offline" });
  }
  if (unreachable.size > 0)
    options.report({
      type: "notice",
      ...worded("message", messages.some_offline({ feeds: [...unreachable] })),
    });

  const pauseMs = variable("NVD_API_KEY") ? NVD_PAUSE_WITH_KEY_MS : NVD_PAUSE_MS;
  await syncCves({
    ...options,
    mirrorPath,
    staging: host.path("downloads"),
    feeds: { nvd: feed("nvd"), epss: feed("epss"), kev: feed("kev") },
    changes: usesApi ? { api: nvdApiOf(host), pauseMs: isNvdItself ? pauseMs : 0, retryWaitsMs } : undefined,
    unreachable,
  });
}
