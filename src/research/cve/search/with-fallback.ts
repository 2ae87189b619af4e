import { allWorded, messagesIn } from "../../../core/message.ts";
import { Failure, unavailable } from "../../../core/problem.ts";
import { absentSource, hasAnswered } from "../../../core/source.ts";
import { NO_UPGRADE } from "../../../core/upgrade.ts";
import { keyOf } from "../id.ts";
import type { LiveSources } from "../live/live.ts";
import type { MirrorReader } from "../mirror/reader.ts";
import { shortCve } from "../short.ts";
import { passesFilters, sourcesNeeded } from "./filters.ts";
import { messages } from "./messages.ts";
import type { CveQuery } from "./query.ts";
import type { CveList } from "./schema.ts";
import { searchMirror } from "./search.ts";
import { phrasesOf } from "./terms.ts";

const API_SOURCE = "nvd-api";

/** Searches the mirror, and asks NVD by keyword only when that finds nothing. */
export async function searchWithFallback(
  mirror: MirrorReader,
  live: () => Promise<LiveSources>,
  query: CveQuery,
  signal: AbortSignal,
): Promise<CveList> {
  const canAsk = !!query.query?.trim() && query.product === undefined;
  const view = mirror.view();
  const { exploitation, sources } = view;
  const canFilter = sourcesNeeded(query).every((name) => hasAnswered(sources[name]));
  const local = canAsk && canFilter && !hasAnswered(sources.nvd) ? undefined : searchMirror(view, query);
  if (local && (local.total > 0 || !canAsk)) return local;

  const words = phrasesOf(query.query ?? "")
    .flat()
    .join(" ");
  try {
    const { records, total } = await (await live()).keyword(words, signal);
    const found = records
      .map((facts) => ({ facts, known: exploitation(keyOf(facts.id)) }))
      .filter(({ facts, known }) => facts.status !== "Rejected" && passesFilters(query, facts, known))
      .map(({ facts, known }) => shortCve(facts, known))
      .sort((a, b) => (b.epss?.score ?? 0) - (a.epss?.score ?? 0) || b.published.localeCompare(a.published));
    const asked = messages.asked_by_keyword({ read: records.length, total });
    return {
      data: found.slice(query.offset, query.offset + query.limit),
      total: found.length,
      offset: query.offset,
      outcome: null,
      understood: null,
      ...NO_UPGRADE,
      ...allWorded("notes", [...(local ? messagesIn(local, "notes") : []), asked]),
      sources: [...Object.values(sources), { name: API_SOURCE, status: "ok", fetched_at: new Date().toISOString() }],
    };
  } catch (error) {
    if (signal.aborted || !(error instanceof Failure)) throw error;
    if (!local) {
      throw unavailable(messages.no_mirror_or_api({ cause: error.explanation }), { rule: "mirror_empty" });
    }
    // Offline, the mirror is all that there is meant to be, and its own state says how far to trust it.
    return error.rule === "offline"
      ? local
      : { ...local, sources: [...local.sources, absentSource(API_SOURCE, "failed", error.explanation)] };
  }
}
