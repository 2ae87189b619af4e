import * as z from "zod";
import type { Tool } from "../core/tool.ts";
import type { AdvisoryRecords } from "../research/advisories/records/open.ts";
import { describeWholeAdvisory } from "../research/advisories/records/wording.ts";
import { AdvisoryRecord } from "../research/advisories/schema.ts";
import { advisoryLinks } from "./advisory-lookup.ts";

const Input = z.object({ id: z.string().trim().min(1).max(400).describe("An advisory's id or alias, or a CVE's id") });

/** One advisory by itself, for the command and the route. A model gets it through `advisory_lookup`, in a list. */
export function advisoryRecordTool(records: AdvisoryRecords): Tool<z.infer<typeof Input>, AdvisoryRecord> {
  return {
    name: "advisory_record",
    description: "One OSV advisory, with its details, every affected package and the affected symbols.",
    input: Input,
    output: AdvisoryRecord,
    reachesNetwork: true,
    paging: "text",
    target: ({ id }) => id,
    sends: ({ id }) => (records.isMirrored(id) ? [] : [{ kind: "query", value: id }]),
    run: ({ id }, { signal }) => records.open(id, signal),
    render: (record) => describeWholeAdvisory(record, record.notes, record.sources),
    links: (record) => advisoryLinks([record]),
  };
}
