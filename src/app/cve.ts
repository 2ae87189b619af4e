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
  const advisories = lazy(async () => {
    const { osvMirror } = await import("../research/advisories/descriptor.ts");
    return (await app.use(osvMirror.open)).index;
  });
  return {
    ...mirror,
    tools: { lookup: cveLookupTool(mirror.cves, advisories), search: cveSearchTool(mirror.cves, advisories) },
  };
}
