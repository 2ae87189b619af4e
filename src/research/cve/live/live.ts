import * as z from "zod";
import { withDeadline } from "../../../core/deadline.ts";
import { HOUR_MS, MIB, SECOND_MS } from "../../../core/limits.ts";
import { explanationOf, Failure, unavailable } from "../../../core/problem.ts";
import type { Epss } from "../../../core/score.ts";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { explainKevRefusal, KEV_FILE, parseKev } from "../kev.ts";
import { messages } from "../messages.ts";
import { factsFromCveProgram } from "../record/from-cve-program.ts";
import { factsFromNvd } from "../record/from-nvd.ts";
import type { CveFacts, KevEntry } from "../schema.ts";
import type { Cached, LiveCache } from "./cache.ts";
import type { NvdApi } from "./nvd-api.ts";

export interface LiveSites {
  nvd: NvdApi;
  cveProgram: Upstream;
  epssApi: Upstream;
  kev: Upstream;
}

interface LiveRecord {
  facts: CveFacts;
  source: "nvd" | "cve.org";
}

/** With the date that the data carries, if it has one. */
export type Dated<T> = Cached<T> & { asOf: string | undefined };

interface KeptCatalogue {
  released: string;
  entries: Record<string, KevEntry>;
}

/** The sources themselves, for what the mirror lacks. Each method rejects when its answer is unknown. */
export interface LiveSources {
  /** Null if there is no such id. */
  record(id: string, signal: AbortSignal): Promise<Cached<LiveRecord | null>>;
  epss(id: string, signal: AbortSignal): Promise<Dated<Epss | null>>;
  kev(id: string, signal: AbortSignal): Promise<Dated<KevEntry | null>>;
  /** The newest records whose descriptions hold the words. Never kept: the words are one user's. */
  keyword(words: string, signal: AbortSignal): Promise<{ records: CveFacts[]; total: number }>;
}

const ABSENCE_KEPT_MS = HOUR_MS;
const DAILY_DATA_KEPT_MS = 6 * HOUR_MS;
/** Two record sources in turn still end within a tool's minute. */
const RECORD_DEADLINE_MS = 25 * SECOND_MS;
const SIDE_DEADLINE_MS = 10 * SECOND_MS;
const MAX_REPLY_BYTES = 32 * MIB;
const KEYWORD_RECORDS = 200;

const EpssReply = z.object({
  data: z.array(
    z.object({ cve: z.string(), epss: z.coerce.number(), percentile: z.coerce.number(), date: z.string() }),
  ),
});

export function liveSources(sites: LiveSites, cache: LiveCache, staleAfterMs: number): LiveSources {
  const within = <T>(
    service: string,
    ms: number,
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> =>
    withDeadline({ ms, signal, message: messages.service_timed_out({ service, seconds: ms / SECOND_MS }) }, work);

  async function fetchRecord(id: string, signal: AbortSignal): Promise<LiveRecord | null> {
    let nvdFailure: unknown;
    try {
      const facts = await within("NVD", RECORD_DEADLINE_MS, signal, (inner) => fromNvd(sites.nvd, id, inner));
      if (facts) return { facts, source: "nvd" };
    } catch (error) {
      nvdFailure = error;
    }
    try {
      const facts = await within("cve.org", RECORD_DEADLINE_MS, signal, (inner) =>
        fromCveProgram(sites.cveProgram, id, inner),
      );
      return facts && { facts, source: "cve.org" };
    } catch (error) {
      // Where cve.org is not to be asked, NVD's word stands. Where it failed, the id may just be too new for NVD.
      if (nvdFailure === undefined && error instanceof Failure && error.rule === "offline") return null;
      throw nvdFailure ?? error;
    }
  }

  return {
    record: (id, signal) =>
      cache.fetch<LiveRecord | null>(
        `record:${id}`,
        (kept) => (kept ? staleAfterMs : ABSENCE_KEPT_MS),
        () => fetchRecord(id, signal),
      ),
    async epss(id, signal) {
      const kept = await cache.fetch(
        `epss:${id}`,
        () => DAILY_DATA_KEPT_MS,
        () => within("EPSS", SIDE_DEADLINE_MS, signal, (inner) => fromEpss(sites.epssApi, id, inner)),
      );
      return { ...kept, asOf: kept.value?.date };
    },
    async kev(id, signal) {
      const load = (): Promise<KeptCatalogue> =>
        within("KEV", SIDE_DEADLINE_MS, signal, (inner) => fromKev(sites.kev, inner));
      const { value, fetchedAt } = await cache.fetch("kev", () => DAILY_DATA_KEPT_MS, load);
      return { value: value.entries[id] ?? null, fetchedAt, asOf: value.released };
    },
    keyword: (words, signal) =>
      within("NVD", RECORD_DEADLINE_MS, signal, async (inner) => {
        const query = { keywordSearch: words, resultsPerPage: String(KEYWORD_RECORDS) };
        const first = await sites.nvd.page(query, inner);
        // NVD lists the oldest first.
        const startIndex = String(first.total - KEYWORD_RECORDS);
        const page = first.total > KEYWORD_RECORDS ? await sites.nvd.page({ ...query, startIndex }, inner) : first;
        return { records: page.items.flatMap((item) => factsFromNvd(item) ?? []), total: first.total };
      }),
  };
}

async function fromNvd(nvd: NvdApi, id: string, signal: AbortSignal): Promise<CveFacts | null> {
  const { items } = await nvd.page({ cveIds: id }, signal);
  const facts = items.map(factsFromNvd).find((candidate) => candidate?.id === id);
  if (!facts && items.length > 0) throw unavailable(messages.reply_without_record({ service: "NVD", id }));
  return facts ?? null;
}

export async function fromCveProgram(site: Upstream, id: string, signal: AbortSignal): Promise<CveFacts | null> {
  const reply = await site.request(`/cve/${id}`, { signal });
  if (reply.status === 404) {
    // Any proxy can answer 404; only this body says that the record does not exist.
    if ((await reply.text(MAX_REPLY_BYTES)).includes("CVE_RECORD_DNE")) return null;
  }
  if (!reply.ok) throw statusFailure("cve.org", reply);
  const facts = factsFromCveProgram(await reply.json(MAX_REPLY_BYTES));
  if (facts?.id !== id) throw unavailable(messages.reply_without_record({ service: "cve.org", id }));
  return facts;
}

async function fromEpss(site: Upstream, id: string, signal: AbortSignal): Promise<Epss | null> {
  const reply = await site.request("", { query: { cve: id }, signal });
  if (!reply.ok) throw statusFailure("EPSS", reply);
  const parsed = EpssReply.safeParse(await reply.json(MAX_REPLY_BYTES));
  if (!parsed.success) throw unavailable(messages.epss_reply_without_list());
  const row = parsed.data.data.find(({ cve }) => cve === id);
  return row ? { score: row.epss, percentile: row.percentile, date: row.date } : null;
}

async function fromKev(site: Upstream, signal: AbortSignal): Promise<KeptCatalogue> {
  const reply = await site.request(`/${KEV_FILE}`, {
    headers: { "accept-encoding": "gzip" },
    followRedirects: true,
    signal,
  });
  if (!reply.ok) explainKevRefusal(statusFailure("CISA", reply));
  const json = await reply.json(MAX_REPLY_BYTES);
  try {
    const { released, entries } = parseKev(json);
    return { released, entries: Object.fromEntries(entries) };
  } catch (error) {
    throw unavailable(messages.kev_reply_unusable({ cause: explanationOf(error) }));
  }
}
