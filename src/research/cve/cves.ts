import { explanationOf, Failure, notFound, unavailable } from "../../core/problem.ts";
import { absentSource, hasAnswered, loadedSource, type Source } from "../../core/source.ts";
import { keyOf } from "./id.ts";
import type { Cached } from "./live/cache.ts";
import type { LiveSources } from "./live/live.ts";
import { messages } from "./messages.ts";
import type { Exploitation, MirrorReader } from "./mirror/reader.ts";
import type { Cve, CveFacts } from "./schema.ts";
import type { CveQuery } from "./search/query.ts";
import type { CveList } from "./search/schema.ts";
import { searchMirror } from "./search/search.ts";
import { searchWithFallback } from "./search/with-fallback.ts";

export interface Cves {
  /** Takes a canonical id. Throws `not_found` only when a source has said so. */
  lookup(id: string, signal: AbortSignal): Promise<Cve>;
  search(query: CveQuery, signal: AbortSignal): Promise<CveList>;
  /** Every match in the mirror, whatever the query's limit. */
  searchAll(query: CveQuery): CveList;
  /** From the mirror alone. A null means "none" only if its source has answered. */
  exploitation(ids: string[]): { byId: Map<string, Exploitation>; sources: Source[] };
  sources(): Source[];
}

export interface CveParts {
  mirror: MirrorReader;
  live(): Promise<LiveSources>;
  cweNames(): Record<string, string>;
  staleAfterMs: number;
}

export function createCves(parts: CveParts): Cves {
  const { mirror } = parts;
  return {
    lookup: (id, signal) => lookup(parts, id, signal),
    search: (query, signal) => searchWithFallback(mirror, parts.live, query, signal),
    searchAll: (query) => searchMirror(mirror.view(), { ...query, offset: 0, limit: Number.MAX_SAFE_INTEGER }),
    exploitation: (ids) => exploitationOf(mirror, ids),
    sources: () => Object.values(mirror.view().sources),
  };
}

/** A mirror that cannot be read costs the answer that asks its KEV and EPSS, and nothing more. */
function exploitationOf(mirror: MirrorReader, ids: string[]): ReturnType<Cves["exploitation"]> {
  try {
    const { exploitation, sources } = mirror.view();
    return { byId: new Map(ids.map((id) => [id, exploitation(keyOf(id))])), sources: [sources.epss, sources.kev] };
  } catch (error) {
    const sources = ["epss", "kev"].map((name) => absentSource(name, "failed", explanationOf(error)));
    return { byId: new Map(), sources };
  }
}

/** A part of an answer, and the state of the source that it came from. */
type Sourced<T> = [value: T, source: Source];

async function lookup(parts: CveParts, id: string, signal: AbortSignal): Promise<Cve> {
  const key = keyOf(id);
  const { record: find, exploitation, sources } = parts.mirror.view();
  const mirrored = find(key);
  const facts = mirrored?.facts;
  const known = mirrored ?? exploitation(key);
  const [hasEpss, hasKev] = [hasAnswered(sources.epss), hasAnswered(sources.kev)];
  const [[record, recordSource], [epss, epssSource], [kev, kevSource]] = await Promise.all([
    facts ? ([facts, sources.nvd] as const) : liveRecord(parts, id, known, signal),
    hasEpss
      ? ([known.epss, sources.epss] as const)
      : liveSide(parts, sources.epss, signal, (live) => live.epss(id, signal)),
    hasKev ? ([known.kev, sources.kev] as const) : liveSide(parts, sources.kev, signal, (live) => live.kev(id, signal)),
  ]);
  return { ...record, cwes: named(parts, record.cwes), epss, kev, sources: [recordSource, epssSource, kevSource] };
}

function named(parts: CveParts, ids: readonly string[]): Cve["cwes"] {
  return ids.map((id) => ({ id, name: parts.cweNames()[id] ?? "Category or view of CWE" }));
}

async function liveRecord(
  parts: CveParts,
  id: string,
  known: Exploitation,
  signal: AbortSignal,
): Promise<Sourced<CveFacts>> {
  const kev = known.kev ? messages.in_kev({ date_added: known.kev.date_added, name: known.kev.name }) : undefined;
  const { value, fetchedAt } = await (await parts.live()).record(id, signal).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    throw unavailable(messages.record_unknown({ id, cause: error.explanation, kev }), {
      rule: error.rule,
      cause: error,
    });
  });
  if (!value) throw notFound(messages.no_record({ id, as_of: fetchedAt, kev }));
  return [value.facts, loadedSource(value.source, fetchedAt, parts.staleAfterMs)];
}

/** EPSS or KEV from its source. The record is still worth having without it, so a failure only marks the source. */
async function liveSide<T>(
  parts: CveParts,
  unloaded: Source,
  signal: AbortSignal,
  ask: (live: LiveSources) => Promise<Cached<T | null>>,
): Promise<Sourced<T | null>> {
  try {
    const { value, fetchedAt } = await ask(await parts.live());
    return [value, loadedSource(unloaded.name, fetchedAt, parts.staleAfterMs)];
  } catch (error) {
    if (signal.aborted || !(error instanceof Failure)) throw error;
    return [null, error.rule === "offline" ? unloaded : absentSource(unloaded.name, "failed", error.explanation)];
  }
}
