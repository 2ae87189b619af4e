import * as z from "zod";
import { type Check, check, type Probe } from "../../core/check.ts";
import { messageIn } from "../../core/message.ts";
import { unavailable } from "../../core/problem.ts";
import type { RegistryPackages } from "../../core/registry-packages.ts";
import { hasAnswered } from "../../core/source.ts";
import type { SyncOptions } from "../../core/sync.ts";
import type { MirrorDescriptor, MirrorHost, OpenMirror } from "../../mirrors/descriptor.ts";
import { freshnessCheck } from "../../mirrors/freshness.ts";
import { messages as mirrorMessages } from "../../mirrors/messages.ts";
import type { Feed } from "../../net/feed.ts";
import type { Upstream } from "../../net/upstream.ts";
import { parseEcosystem } from "../../versions/ecosystems.ts";
import { type OsvDatabase, osvDatabase } from "./database.ts";
import { messages } from "./descriptor-messages.ts";
import { type OsvMirrorReader, openOsvMirrorReader } from "./mirror.ts";
import { type AdvisoryIndex, advisoryIndex } from "./records/advisory-index.ts";
import { registryPackages } from "./registry-packages.ts";
import { sourceOf } from "./sources.ts";

const OSV_API = "https://api.osv.dev";
const OSV_BUCKET = "https://storage.googleapis.com/osv-vulnerabilities";
const FOLDER = "osv";

const OsvSettings = z.strictObject({
  ecosystems: z.array(z.string()).optional(),
  api_url: z.string().optional(),
  bucket_url: z.string().optional(),
});

export interface OsvMirror extends OpenMirror {
  database: OsvDatabase;
  index: AdvisoryIndex;
  api: Upstream;
  /** Undefined while there is no mirror that can be read. */
  registries(): RegistryPackages | undefined;
}

export const osvMirror: MirrorDescriptor<OsvMirror> = {
  title: mirrorMessages.title({ source: "osv" }),
  folders: [FOLDER],

  async open(host) {
    const { variable, section, staleAfterMs, offline } = host.settings;
    const config = section("osv", OsvSettings);
    const bucketUrl = variable("VIGIA_OSV_BUCKET_URL") ?? config.bucket_url;
    const api = host.network.service(OSV_API, variable("VIGIA_OSV_API_URL") ?? config.api_url, "VIGIA_OSV_API_URL");
    const path = host.path("mirrors", "osv.db");
    const mirror = openOsvMirrorReader(path, staleAfterMs);
    host.onClose(mirror.close);

    async function sync(options: SyncOptions): Promise<void> {
      const { feedFrom } = await import("../../mirrors/feeds.ts");
      const { syncOsv } = await import("./sync.ts");
      if (offline && !options.from && !bucketUrl) throw unavailable(messages.offline(), { rule: "offline" });
      await syncOsv({
        ...options,
        feed: options.from ? feedFrom(host, options.from, FOLDER) : await bucketAt(host, bucketUrl),
        chosen: variable("VIGIA_OSV_ECOSYSTEMS")?.split(",") ?? config.ecosystems,
        mirrored: mirror.ecosystems().map(({ name }) => name),
        mirrorPath: path,
        downloadFolder: host.path("downloads", "osv"),
      });
    }

    return {
      database: osvDatabase(mirror, api),
      index: advisoryIndex(mirror),
      api,
      registries: () => (hasAnswered(sourceOf(mirror)) ? registryPackages(mirror) : undefined),
      sources: () => [sourceOf(mirror)],
      checks: async () => [checkOf(mirror)],
      sync,
      probes: async () => probesOf(api, await bucketAt(host, bucketUrl)),
    };
  },
};

async function bucketAt(host: MirrorHost, url: string | undefined): Promise<Feed> {
  const { serviceFeed } = await import("../../mirrors/feeds.ts");
  return serviceFeed(host, OSV_BUCKET, url, "VIGIA_OSV_BUCKET_URL");
}

function checkOf(mirror: OsvMirrorReader): Check {
  const source = sourceOf(mirror);
  const cause = messageIn(source, "detail");
  if (source.status === "failed" && cause) return check(osvMirror.title, "failed", cause);
  const parts = mirror.ecosystems().map(({ name }) => name);
  // That detail ends in the command which the check gives as its remedy.
  if (cause?.code === messages.out_of_date().code) {
    return freshnessCheck("osv", source, { parts, fault: mirrorMessages.out_of_date() });
  }
  const isSentence = cause?.text.endsWith(".");
  return freshnessCheck("osv", source, { parts, fault: cause && !isSentence ? messages.incomplete({ cause }) : cause });
}

async function probesOf(api: Upstream, bucket: Feed): Promise<Probe[]> {
  const { fetchListings } = await import("./api.ts");
  return [
    {
      service: "OSV API",
      passes: async (signal) => (await fetchListings(api, parseEcosystem("npm"), "lodash", signal)).length > 0,
    },
    {
      service: "OSV bucket",
      passes: async (signal) => /^npm$/m.test((await bucket.text("ecosystems.txt", signal)) ?? ""),
    },
  ];
}
