import { allWorded, messagesIn } from "../../../core/message.ts";
import { unknown } from "../../../core/outcome.ts";
import { Failure, unavailable } from "../../../core/problem.ts";
import { absentSource, hasAnswered } from "../../../core/source.ts";
import { NO_UPGRADE } from "../../../core/upgrade.ts";
import { keyOf } from "../id.ts";
import type { LiveSources } from "../live/live.ts";
import { type Reading, readText } from "../question/reading.ts";
import { shortCve } from "../short.ts";
import type { SearchView } from "./as-package.ts";
import { passesFilters, sourcesNeeded } from "./filters.ts";
import { messages } from "./messages.ts";
import type { CveQuery } from "./query.ts";
import type { CveList } from "./schema.ts";
import { searchMirror } from "./search.ts";
import { fitsWordLimit, phrasesOf } from "./terms.ts";

const API_SOURCE = "nvd-api";

/** Searches the mirror, and asks NVD by keyword only when that finds nothing. */
export async function searchWithFallback(
  view: SearchView,
  live: () => Promise<LiveSources>,
  query: CveQuery,
  signal: AbortSignal,
): Promise<CveList> {
  const canAsk = !!query.query?.trim() && query.product === undefined && query.version === undefined;
  const { exploitation, sources } = view;
  const canFilter = sourcesNeeded(query).every((name) => hasAnswered(sources[name]));
  const local = canAsk && canFilter && !hasAnswered(sources.nvd) ? undefined : searchMirror(view, query);
  // A product's versions are judged in the mirror alone, and a long banner is nothing to search for.
  const isJudged = (list: CveList): boolean =>
    (list.understood && "product" in list.understood) || !fitsWordLimit(query.query ?? "");
  if (local && (local.total > 0 || !canAsk || isJudged(local))) return local;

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
      ...readingOf(query, found.length, local),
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

/** NVD's keyword search compares no version, and knows few nicknames. */
function readingOf(
  query: CveQuery,
  total: number,
  local: CveList | undefined,
): Pick<CveList, "outcome" | "understood"> {
  const text = query.query ?? "";
  const { nickname, unrecognised }: Reading = query.literal ? {} : readText(undefined, text, query.vendor);
  if (local) return { understood: local.understood, outcome: total === 0 || unrecognised ? local.outcome : null };
  const understood = nickname ? { nickname: nickname.name } : null;
  if (total > 0 && !unrecognised) return { understood, outcome: null };
  const next = nickname ? messages.look_up_ids({ ids: nickname.ids }) : messages.sync_and_ask();
  return { understood, outcome: unknown({ reason: messages.only_keywords(), next }) };
}
