import { messageIn, worded } from "../../core/message.ts";
import { explanationOf } from "../../core/problem.ts";
import { absentSource, type Source } from "../../core/source.ts";
import { compareValues } from "../../versions/ordering.ts";
import { messages as mirrorMessages } from "./descriptor-messages.ts";
import { messages } from "./messages.ts";
import type { OsvMirrorReader } from "./mirror.ts";

const WORST_FIRST: readonly Source["status"][] = ["failed", "missing", "stale", "ok"];

/** The mirror as a whole. It never throws. */
export function sourceOf(mirror: OsvMirrorReader): Source {
  try {
    const combined = combineSources(mirror.ecosystems().map(({ source }) => source));
    return combined ?? absentSource("osv", "missing", mirrorMessages.not_mirrored());
  } catch (error) {
    return absentSource("osv", "failed", explanationOf(error));
  }
}

/** Several ecosystems as one source, which is only as good as the worst of them, and as fresh as the oldest. */
export function combineSources(sources: readonly Source[]): Source | undefined {
  const [worst] = sources.toSorted(
    (a, b) =>
      WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status) ||
      (a.status === "stale" ? compareValues(a.as_of ?? "", b.as_of ?? "") : 0) ||
      Date.parse(a.fetched_at ?? "") - Date.parse(b.fetched_at ?? ""),
  );
  const all = sources.flatMap((source) => messageIn(source, "detail") ?? []);
  const details = [...new Map(all.map((detail) => [detail.text, detail])).values()];
  const detail = details.length > 1 ? messages.several_details({ details }) : details[0];
  return worst && { ...worst, ...(detail && worded("detail", detail)) };
}
