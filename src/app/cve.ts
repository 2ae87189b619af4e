import { lazy } from "../core/lazy.ts";
import { type CveMirror, cveMirror } from "../research/cve/mirror/descriptor.ts";
import { cveLookupTool } from "../tools/cve-lookup.ts";
import { cveSearchTool } from "../tools/cve-search.ts";
import type { App } from "./app.ts";

interface CvePart extends CveMirror {
  tools: { lookup: ReturnType<typeof cveLookupTool>; search: ReturnType<typeof cveSearchTool> };
}

export async function cvePart(app: App): Promise<CvePart> {
  const mirror = await app.use(cveMirror.open);
  const osv = lazy(async () => app.use((await import("../research/advisories/descriptor.ts")).osvMirror.open));
  const advisories = async () => (await osv()).index;
  const cves = mirror.cves.withRegistries(async () => (await osv()).registries());
  return {
    ...mirror,
    cves,
    tools: { lookup: cveLookupTool(cves, advisories), search: cveSearchTool(cves, advisories) },
  };
}
