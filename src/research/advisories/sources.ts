import type { Source } from "../../core/source.ts";

const WORST_FIRST: readonly Source["status"][] = ["failed", "missing", "stale", "ok"];

/** Several ecosystems as one source, which is only as good as the worst of them, and as fresh as the oldest. */
export function combineSources(sources: readonly Source[]): Source | undefined {
  const [worst] = sources.toSorted(
    (a, b) =>
      WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status) ||
      Date.parse(a.fetched_at ?? "") - Date.parse(b.fetched_at ?? ""),
  );
  const details = [...new Set(sources.flatMap(({ detail }) => detail ?? []))];
  return worst && { ...worst, ...(details.length > 0 ? { detail: details.join("; ") } : {}) };
}
