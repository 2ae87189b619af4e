import * as z from "zod";
import { unavailable } from "../../../core/problem.ts";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { ask, MAX_REPLY_BYTES, readRecord } from "../api.ts";
import { messages } from "../messages.ts";
import { toWholeRecord } from "../reduce.ts";
import { cveIn, findAdvisoryIds, lacksRevision } from "./id.ts";
import { messages as recordMessages } from "./messages.ts";
import type { WholeRecord } from "./whole-record.ts";

const MAX_ALIASES_FETCHED = 10;
const GRPC_NOT_FOUND = 5;

/** A proxy or a wrong address answers 404 too, so only OSV's own body means that there is no such record. */
const NoSuchRecord = z
  .object({ code: z.number().optional(), message: z.string().default("") })
  .refine(({ code, message }) => code === GRPC_NOT_FOUND || /\b(bug|vuln\w*) not found/i.test(message));

interface Fetched {
  record?: WholeRecord;
  aliases: string[];
}

export interface LiveRecords {
  /** Empty only if OSV said that it has no record by this id. */
  records: WholeRecord[];
  /** The aliases that were too many, or for which the API failed. */
  missed: string[];
}

/** The record of an id and those of its aliases, which the API gives only by their own ids. */
export async function liveRecords(api: Upstream, id: string, signal: AbortSignal): Promise<LiveRecords> {
  const { record, aliases } = await fetchRecord(api, lacksRevision(id) ? `${id}-1` : id, signal);
  // OSV's own record of a CVE names commits, not packages.
  const wanted = aliases.filter((alias) => alias !== id && cveIn(alias) !== alias);
  const asked = wanted.slice(0, MAX_ALIASES_FETCHED);
  const results = await Promise.allSettled(asked.map((alias) => fetchRecord(api, alias, signal)));
  signal.throwIfAborted();
  const records = [
    record,
    ...results.map((result) => (result.status === "fulfilled" ? result.value.record : undefined)),
  ];
  const failure = results.find((result) => result.status === "rejected");
  if (failure && !records.some(Boolean)) throw failure.reason;
  return {
    records: records.filter((one) => one !== undefined),
    missed: wanted.filter((_, at) => results[at]?.status !== "fulfilled"),
  };
}

function fetchRecord(api: Upstream, id: string, signal: AbortSignal): Promise<Fetched> {
  return ask(api, `/v1/vulns/${encodeURIComponent(id).replaceAll("%3A", ":")}`, { signal }, async (reply) => {
    if (reply.ok) {
      const record = readRecord(await reply.json(MAX_REPLY_BYTES));
      if (![record.id, ...record.aliases].includes(id))
        throw unavailable(recordMessages.another_record({ id: record.id }));
      return { record: toWholeRecord(record), aliases: record.aliases.filter((alias) => /^\w[\w.:-]*$/.test(alias)) };
    }
    const body = reply.status === 404 ? await reply.json(MAX_REPLY_BYTES).catch(() => undefined) : undefined;
    const absence = NoSuchRecord.safeParse(body).data;
    if (!absence) throw statusFailure(messages.api(), reply);
    // "Bug not found, but the following aliases were: GHSA-…".
    return { aliases: findAdvisoryIds(absence.message).map((found) => found.id) };
  });
}
