import * as z from "zod";
import type { Check, Probe } from "../core/check.ts";
import { messageOf, unavailable } from "../core/problem.ts";
import { absentSource, describeAge, type Source } from "../core/source.ts";
import type { SyncOptions } from "../core/sync.ts";
import type { Upstream } from "../net/upstream.ts";
import { createAdvisories } from "../research/advisories/advisories.ts";
import { fetchListings } from "../research/advisories/api.ts";
import { type OsvDatabase, osvDatabase } from "../research/advisories/database.ts";
import { type Mirror, openOsvMirror } from "../research/advisories/mirror.ts";
import { combineSources } from "../research/advisories/sources.ts";
import type { Exploitation } from "../research/advisories/urgency.ts";
import { advisoryLookupTool } from "../tools/advisory-lookup.ts";
import type { ResearchTool } from "../tools/outputs.ts";
import { parseEcosystem } from "../versions/ecosystems.ts";
import type { App } from "./app.ts";
import { cvePart } from "./cve.ts";

const OSV_API = "https://api.osv.dev";
const OSV_BUCKET = "https://storage.googleapis.com/osv-vulnerabilities";

const OsvSettings = z.strictObject({
  ecosystems: z.array(z.string()).optional(),
  api_url: z.string().optional(),
  bucket_url: z.string().optional(),
});

interface AdvisoriesPart {
  database: OsvDatabase;
  exploitation: Exploitation;
  tools: { lookup: ResearchTool<"advisory_lookup">; query: ResearchTool<"advisory_query"> };
  sync(options: SyncOptions): Promise<void>;
  sources(): Source[];
  checks(): Promise<Check[]>;
}

export async function advisoriesPart(app: App): Promise<AdvisoriesPart> {
  const { settings } = app;
  const config = settings.section("osv", OsvSettings);
  const mirrorPath = app.path("mirrors", "osv.db");
  const mirror = openOsvMirror(mirrorPath, settings.staleAfterMs);
  app.onClose(mirror.close);
  const database = osvDatabase(mirror, apiOf(app));
  const exploitation = await exploitationOf(app);
  const advisories = createAdvisories(database, exploitation);

  async function sync(options: SyncOptions): Promise<void> {
    const { feedFrom, serviceFeed } = await import("./feeds.ts");
    const { syncOsv } = await import("../research/advisories/sync.ts");
    const bucketUrl = bucketUrlOf(app);
    if (settings.offline && !options.from && !bucketUrl) {
      throw unavailable("OSV was not contacted, because VIGIA_OFFLINE=1. Load it with --from.", { rule: "offline" });
    }
    await syncOsv({
      ...options,
      feed: options.from
        ? feedFrom(app, options.from, "osv")
        : serviceFeed(app, OSV_BUCKET, bucketUrl, "VIGIA_OSV_BUCKET_URL"),
      chosen: settings.variable("VIGIA_OSV_ECOSYSTEMS")?.split(",") ?? config.ecosystems,
      mirrored: mirror.ecosystems().map(({ name }) => name),
      mirrorPath,
      downloadFolder: app.path("downloads", "osv"),
    });
  }

  return {
    database,
    exploitation,
    tools: {
      lookup: advisoryLookupTool(advisories, "advisory_lookup"),
      query: advisoryLookupTool(advisories, "advisory_query"),
    },
    sync,
    sources: () => [sourceOf(mirror)],
    checks: async () => [checkOf(mirror)],
  };
}

export async function osvProbes(app: App): Promise<Probe[]> {
  const { serviceFeed } = await import("./feeds.ts");
  const bucket = serviceFeed(app, OSV_BUCKET, bucketUrlOf(app), "VIGIA_OSV_BUCKET_URL");
  return [
    {
      service: "OSV API",
      passes: async (signal) => (await fetchListings(apiOf(app), parseEcosystem("npm"), "lodash", signal)).length > 0,
    },
    {
      service: "OSV bucket",
      passes: async (signal) => /^npm$/m.test((await bucket.text("ecosystems.txt", signal)) ?? ""),
    },
  ];
}

function apiOf({ settings, network }: App): Upstream {
  const override = settings.variable("VIGIA_OSV_API_URL") ?? settings.section("osv", OsvSettings).api_url;
  return network.service(OSV_API, override, "VIGIA_OSV_API_URL");
}

function bucketUrlOf({ settings }: App): string | undefined {
  return settings.variable("VIGIA_OSV_BUCKET_URL") ?? settings.section("osv", OsvSettings).bucket_url;
}

/** A CVE mirror that cannot be read costs an answer its KEV and EPSS, and nothing more. */
async function exploitationOf(app: App): Promise<Exploitation> {
  const { cves } = await app.use(cvePart);
  return (cveIds) => {
    try {
      return cves.exploitation(cveIds);
    } catch (error) {
      return {
        byId: new Map(),
        sources: ["epss", "kev"].map((name) => absentSource(name, "failed", messageOf(error))),
      };
    }
  };
}

function sourceOf(mirror: Mirror): Source {
  try {
    const combined = combineSources(mirror.ecosystems().map(({ source }) => source));
    return combined ?? absentSource("osv", "missing", "Not mirrored. Run: vigia sync osv");
  } catch (error) {
    return absentSource("osv", "failed", messageOf(error));
  }
}

function checkOf(mirror: Mirror): Check {
  const { status, fetched_at, detail: fault } = sourceOf(mirror);
  const name = "OSV mirror";
  const remedy = "vigia sync osv";
  if (status === "missing") return { name, status: "warning", detail: "Never loaded.", remedy };
  if (fetched_at === null) return { name, status: "failed", detail: fault ?? "" };
  const ecosystems = mirror.ecosystems().map((ecosystem) => ecosystem.name);
  const detail = `Fetched ${describeAge(fetched_at)}: ${ecosystems.join(", ")}.${fault ? ` ${fault}.` : ""}`;
  return status === "ok" && !fault ? { name, status, detail } : { name, status: "warning", detail, remedy };
}
