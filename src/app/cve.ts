import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Check } from "../core/check.ts";
import { lazy } from "../core/lazy.ts";
import { describeAge, type Source } from "../core/source.ts";
import type { SyncOptions } from "../core/sync.ts";
import { type Cves, createCves } from "../research/cve/cves.ts";
import { openMirrorReader } from "../research/cve/mirror/reader.ts";
import { cveLookupTool } from "../tools/cve-lookup.ts";
import { cveSearchTool } from "../tools/cve-search.ts";
import type { App } from "./app.ts";

export interface CvePart {
  cves: Cves;
  tools: { lookup: ReturnType<typeof cveLookupTool>; search: ReturnType<typeof cveSearchTool> };
  sources(): Source[];
  checks(): Promise<Check[]>;
  sync(options: SyncOptions): Promise<void>;
}

export async function cvePart(app: App): Promise<CvePart> {
  const { staleAfterMs } = app.settings;
  const mirrorPath = app.path("mirrors", "cve.db");
  const mirror = openMirrorReader(mirrorPath, staleAfterMs);
  app.onClose(mirror.close);
  let cweNames: Record<string, string> | undefined;
  const cves = createCves({
    mirror,
    staleAfterMs,
    live: lazy(async () => (await import("./cve-sources.ts")).liveCveSources(app)),
    cweNames() {
      cweNames ??= JSON.parse(readFileSync(join(app.assets, "cwe-names.json"), "utf8"));
      return cweNames ?? {};
    },
  });
  return {
    cves,
    tools: { lookup: cveLookupTool(cves), search: cveSearchTool(cves) },
    sources: cves.sources,
    checks: async () => cves.sources().map(checkOf),
    sync: async (options) => (await import("./cve-sync.ts")).syncCveMirror(app, mirrorPath, options),
  };
}

function checkOf({ name, status, fetched_at, detail }: Source): Check {
  const title = `${name.toUpperCase()} mirror`;
  if (fetched_at === null) return { name: title, status: "warning", detail: "Never loaded.", remedy: "vigia sync cve" };
  const age = `Fetched ${describeAge(fetched_at)}.`;
  if (detail === undefined) return { name: title, status: "ok", detail: age };
  return {
    name: title,
    status: "warning",
    detail: `${age} ${status === "stale" ? "It is out of date." : detail}`,
    remedy: "vigia sync cve",
  };
}
