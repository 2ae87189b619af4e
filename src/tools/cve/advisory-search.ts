import { allWorded, messagesIn } from "../../core/message.ts";
import { unknown } from "../../core/outcome.ts";
import type { AdvisoryIndex } from "../../research/advisories/records/advisory-index.ts";
import { cveIn, parseAdvisoryId } from "../../research/advisories/records/id.ts";
import type { Cves } from "../../research/cve/cves.ts";
import type { CveQuery } from "../../research/cve/search/query.ts";
import type { CveList } from "../../research/cve/search/schema.ts";
import { messages } from "./messages.ts";

/** As many as the search text has room for. */
const MAX_CVES = 20;

/** Searches as `cves` does, but gives the CVEs of an advisory for its id, which no CVE's text holds. */
export async function searchWithAdvisories(
  query: CveQuery,
  cves: Pick<Cves, "search">,
  advisories: () => Promise<Pick<AdvisoryIndex, "find">>,
  signal: AbortSignal,
): Promise<CveList> {
  const text = query.query ?? "";
  const id = query.literal || /["“]/.test(text) ? undefined : parseAdvisoryId(text);
  if (id === undefined || id === cveIn(id)) return cves.search(query, signal);

  const index = await advisories();
  const found = index.find(id);
  const ids = found?.advisory.cves.map((cve) => cve.id) ?? [cveIn(id)].filter((cve) => cve !== undefined);
  const list = await cves.search(
    ids.length > 0 ? { ...query, query: ids.slice(0, MAX_CVES).join(" ") } : query,
    signal,
  );
  const next = messages.open_advisory({ id });
  if (ids.length === 0 && list.total === 0) {
    return { ...list, outcome: unknown({ reason: messages.no_cve_known({ id, is_mirrored: !!found }), next }) };
  }
  const meaning =
    ids.length > 0
      ? [messages.advisory_of({ id, ids: ids.slice(0, MAX_CVES), more: Math.max(0, ids.length - MAX_CVES) })]
      : [];
  return { ...list, ...allWorded("notes", [...meaning, next, ...messagesIn(list, "notes")]) };
}
