import { joined, type Message, messageIn, worded } from "../../core/message.ts";
import { type Failure, invalidInput, unavailable } from "../../core/problem.ts";
import { absentSource, type Source } from "../../core/source.ts";
import { NO_TOR_ROUTE } from "../../net/tor.ts";
import { AHMIA } from "./ahmia.ts";
import { type Answered, ask, type Outcome, reach, skipped } from "./ask.ts";
import { merged, screened, unsafePages } from "./entries.ts";
import { messages } from "./messages.ts";
import type { OnionIndex } from "./onion-index.ts";
import { type BannedList, type BannedSites, downloadBannedList } from "./safety/banned-sites.ts";
import { type SafetyFilter, safetyRefusal } from "./safety/filter.ts";
import type { DarkwebResults, IndexState } from "./schema.ts";

export interface DarkwebSearch {
  /** The enabled indexes. */
  names: string[];
  isUnsafe: SafetyFilter;
  /** Throws if no index would be asked. */
  precheck(request: Omit<SearchRequest, "maxResults">): void;
  search(request: SearchRequest, signal: AbortSignal): Promise<DarkwebResults>;
}

interface SearchRequest {
  query: string;
  maxResults: number;
  engines?: string[];
}

export function darkwebSearch(
  enabled: readonly OnionIndex[],
  isUnsafe: SafetyFilter,
  banned: BannedSites,
): DarkwebSearch {
  const ahmia = enabled.find(({ name }) => name === AHMIA);

  /** Renewed whenever Ahmia is enabled, even if it was not asked, unless it has just failed. */
  function bannedList(outcomes: Outcome[], signal: AbortSignal): Promise<BannedList> {
    const outcome = outcomes.find(({ name }) => name === AHMIA);
    if (!ahmia || outcome?.state === "failed") return banned.current();
    return banned.current(async () => (await reach(ahmia, signal, downloadBannedList)).value);
  }

  function indexesFor({ query, engines = [] }: Omit<SearchRequest, "maxResults">): readonly OnionIndex[] {
    if (isUnsafe(query)) throw safetyRefusal("vigia");
    const indexes = chosen(enabled, engines);
    const skips = indexes.flatMap((index) => skipped(index, query) ?? []);
    if (skips.length < indexes.length) return indexes;
    throw invalidInput(messages.all_skipped({ causes: causesOf(skips) }), "index_query_limit");
  }

  return {
    names: enabled.map(({ name }) => name),
    isUnsafe,
    precheck: indexesFor,
    async search({ query, maxResults, engines }, signal) {
      const indexes = indexesFor({ query, engines });
      const askEach = (screens: boolean): Promise<Outcome[]> =>
        Promise.all(
          indexes.filter((index) => index.screensQueries === screens).map((index) => ask(index, query, signal)),
        );
      // A query that Ahmia refuses is put to no other index.
      const first = await askEach(true);
      const [rest, list] = await Promise.all([askEach(false), bannedList(first, signal)]);
      const outcomes = [...first, ...rest];
      if (!outcomes.some(isAnswered)) throw noAnswer(outcomes);
      return results(outcomes, unsafePages(outcomes.filter(isAnswered), isUnsafe, list), list.source, maxResults);
    },
  };
}

function chosen(enabled: readonly OnionIndex[], engines: string[]): readonly OnionIndex[] {
  if (enabled.length === 0) {
    throw unavailable(messages.no_index({ remedy: messages.how_to_enable() }), { rule: "no_index" });
  }
  const names = enabled.map(({ name }) => name);
  const asked = engines.map((engine) => engine.trim().toLowerCase());
  if (!asked.every((name) => names.includes(name))) {
    throw invalidInput(messages.unknown_engine({ enabled: names }), "unknown_engine");
  }
  return asked.length === 0 ? enabled : enabled.filter(({ name }) => asked.includes(name));
}

function isAnswered(outcome: Outcome): outcome is Answered {
  return outcome.state === "answered";
}

function causesOf(outcomes: Outcome[]): Message[] {
  return outcomes.map(({ name, state, detail }) => messages.index_state({ index: name, state, detail }));
}

function noAnswer(outcomes: Outcome[]): Failure {
  const lacksTor = outcomes.some((outcome) => outcome.state === "failed" && outcome.rule === NO_TOR_ROUTE);
  return unavailable(messages.no_answer({ causes: causesOf(outcomes) }), {
    rule: lacksTor ? NO_TOR_ROUTE : "indexes_failed",
  });
}

function results(outcomes: Outcome[], unsafe: Set<string>, bannedSource: Source, maxResults: number): DarkwebResults {
  const reports = outcomes.map((outcome) => {
    const { entries, leftOut } = isAnswered(outcome) ? screened(outcome, unsafe) : { entries: [], leftOut: [] };
    const index: IndexState = {
      name: outcome.name,
      state: outcome.state,
      route: isAnswered(outcome) ? outcome.route : null,
      entries: entries.length,
      ...worded("detail", joined(outcome.detail, ...leftOut)),
    };
    return { index, entries };
  });
  const all = merged(reports.map(({ entries }) => entries));
  const indexes = reports.map(({ index }) => index);
  const sources = [...indexes.map(asSource), bannedSource];
  return {
    data: all.slice(0, maxResults),
    total: all.length,
    sources,
    indexes,
    ...worded("notice", messages.notice()),
  };
}

function asSource(index: IndexState): Source {
  const { name, state } = index;
  const detail = messageIn(index, "detail");
  if (state === "failed") return absentSource(name, "failed", detail);
  if (state === "skipped") return absentSource(name, "missing", messages.skipped({ cause: detail }));
  return { name, status: "ok", fetched_at: new Date().toISOString(), ...worded("detail", detail) };
}
