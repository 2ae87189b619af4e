import { createAdvisories } from "../research/advisories/advisories.ts";
import { type OsvMirror, osvMirror } from "../research/advisories/descriptor.ts";
import type { Exploitation } from "../research/advisories/urgency.ts";
import { advisoryLookupTool } from "../tools/advisory-lookup.ts";
import type { ResearchTool } from "../tools/outputs.ts";
import type { App } from "./app.ts";
import { cvePart } from "./cve.ts";

interface AdvisoriesPart extends OsvMirror {
  exploitation: Exploitation;
  tools: { lookup: ResearchTool<"advisory_lookup">; query: ResearchTool<"advisory_query"> };
}

export async function advisoriesPart(app: App): Promise<AdvisoriesPart> {
  const mirror = await app.use(osvMirror.open);
  const { exploitation } = (await app.use(cvePart)).cves;
  const advisories = createAdvisories(mirror.database, exploitation);
  return {
    ...mirror,
    exploitation,
    tools: {
      lookup: advisoryLookupTool(advisories, "advisory_lookup"),
      query: advisoryLookupTool(advisories, "advisory_query"),
    },
  };
}
