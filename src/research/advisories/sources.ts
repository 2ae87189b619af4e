import { messageIn, worded } from "../../core/message.ts";
import type { Source } from "../../core/source.ts";
import { messages } from "./messages.ts";

const WORST_FIRST: readonly Source["status"][] = ["failed", "missing", "stale", "ok"];

/** Several ecosystems as one source, which is only as good as the worst of them, and as fresh as the oldest. */
export function combineSources(sources: readonly Source[]): Source | undefined {
  const [worst] = sources.toSorted(
    (a, b) =>
      WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status) ||
      Date.parse(a.fetched_at ?? "") - Date.parse(b.fetched_at ?? ""),
  );
  const all = sources.flatMap((source) => messageIn(source, "detail") ?? []);
  const details = [...new Map(all.map((detail) => [detail.text, detail])).values()];
  const detail = details.length > 1 ? messages.several_details({ details }) : details[0];
  return worst && { ...worst, ...(detail && worded("detail", detail)) };
}
