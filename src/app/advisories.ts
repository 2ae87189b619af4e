import { createAdvisories } from "../research/advisories/advisories.ts";
import { type OsvMirror, osvMirror } from "../research/advisories/descriptor.ts";
import { advisoryRecords } from "../research/advisories/records/open.ts";
import type { Exploitation } from "../research/advisories/urgency.ts";
import { headlineScores } from "../research/cve/headline-scores.ts";
import { advisoryLookupTool } from "../tools/advisory-lookup.ts";
import { advisoryRecordTool } from "../tools/advisory-record.ts";
import type { ResearchTool } from "../tools/outputs.ts";
import type { App } from "./app.ts";
import { cvePart } from "./cve.ts";

interface AdvisoriesPart extends OsvMirror {
  exploitation: Exploitation;
  tools: {
    lookup: ResearchTool<"advisory_lookup">;
    query: ResearchTool<"advisory_query">;
    record: ReturnType<typeof advisoryRecordTool>;
  };
}

export async function advisoriesPart(app: App): Promise<AdvisoriesPart> {
  const mirror = await app.use(osvMirror.open);
  const { cves } = await app.use(cvePart);
  const exploitation: Exploitation = (ids, toScore) => ({
    ...cves.exploitation(ids),
    scores: toScore.length > 0 ? headlineScores(cves, toScore) : undefined,
  });
  const records = advisoryRecords(mirror, exploitation);
  const advisories = createAdvisories(mirror.database, exploitation);
  return {
    ...mirror,
    exploitation,
    tools: {
      lookup: advisoryLookupTool(advisories, records, "advisory_lookup"),
      query: advisoryLookupTool(advisories, records, "advisory_query"),
      record: advisoryRecordTool(records),
    },
  };
}
