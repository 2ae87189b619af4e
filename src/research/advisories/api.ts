import * as z from "zod";
import { MIB, SECOND_MS } from "../../core/limits.ts";
import { explanationOf, unavailable } from "../../core/problem.ts";
import type { Reply } from "../../net/reply.ts";
import { retrying, statusFailure } from "../../net/retry.ts";
import type { Upstream } from "../../net/upstream.ts";
import { type EcosystemRelease, ecosystemName, packageKey } from "../../versions/ecosystems.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";
import { type OsvRecord, parseOsvRecord } from "./osv-record.ts";
import { toListings } from "./reduce.ts";

export const MAX_REPLY_BYTES = 64 * MIB;
const MAX_PAGES = 50;
const MAX_BATCH_QUERIES = 1000;
/** OSV works on a batch for up to 35 seconds before it answers. */
const IDLE_MS = 45 * SECOND_MS;
const RETRY_WAITS_MS = [500];

// "No match" is an empty object, so one with other fields, such as a gateway's error, must not pass for it.
const Page = z
  .looseObject({ vulns: z.array(z.unknown()).optional(), next_page_token: z.string().optional() })
  .refine((page) => page.vulns || page.next_page_token !== undefined || Object.keys(page).length === 0);
const Batch = z.object({ results: z.array(Page) });

/**
 * Every record of one package. The version is not sent: matching here gives the same verdicts as a mirror does, and
 * an audit needs the records of later versions too.
 */
export async function fetchListings(
  api: Upstream,
  ecosystemRelease: EcosystemRelease,
  name: string,
  signal: AbortSignal,
): Promise<Listing[]> {
  const records = new Map<string, OsvRecord>();
  let token: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const page = await post(api, "/v1/query", { ...queryFor(ecosystemRelease, name), page_token: token }, Page, signal);
    for (const record of (page.vulns ?? []).map(readRecord)) records.set(record.id, record);
    token = page.next_page_token;
    if (token) continue;
    const key = packageKey(ecosystemRelease.ecosystem, name);
    return [...records.values()]
      .flatMap((record) => toListings(record, ecosystemRelease.ecosystem))
      .filter((listing) => packageKey(ecosystemRelease.ecosystem, listing.name) === key);
  }
  throw unavailable(messages.api_too_many_pages({ limit: MAX_PAGES }));
}

/** Those of `names` that have any record, at one request for each thousand. */
export async function namesWithRecords(
  api: Upstream,
  ecosystemRelease: EcosystemRelease,
  names: readonly string[],
  signal: AbortSignal,
): Promise<string[]> {
  const found: string[] = [];
  for (let start = 0; start < names.length; start += MAX_BATCH_QUERIES) {
    const batch = names.slice(start, start + MAX_BATCH_QUERIES);
    const queries = batch.map((name) => queryFor(ecosystemRelease, name));
    const { results } = await post(api, "/v1/querybatch", { queries }, Batch, signal);
    if (results.length !== batch.length) throw unavailable(messages.api_batch_incomplete());
    found.push(...batch.filter((_, at) => results[at]?.vulns?.length || results[at]?.next_page_token));
  }
  return found;
}

function queryFor(ecosystemRelease: EcosystemRelease, name: string): object {
  const { ecosystem } = ecosystemRelease;
  // The API matches names exactly. Those of PyPI and Packagist it holds normalised, and the others as published.
  const sent = ["PyPI", "Packagist"].includes(ecosystem.name) ? packageKey(ecosystem, name) : name;
  // A Red Hat release is several repositories, which are picked out here.
  return {
    package: { name: sent, ecosystem: ecosystem.name === "Red Hat" ? ecosystem.name : ecosystemName(ecosystemRelease) },
  };
}

function post<Body>(
  api: Upstream,
  path: string,
  json: object,
  shape: z.ZodType<Body>,
  signal: AbortSignal,
): Promise<Body> {
  return ask(api, path, { json, signal }, async (reply) => {
    if (!reply.ok) throw statusFailure(messages.api(), reply);
    const body = shape.safeParse(await reply.json(MAX_REPLY_BYTES));
    if (!body.success) throw unavailable(messages.api_not_records());
    return body.data;
  });
}

/** One request, tried again if it or `read` fails in a way that may pass. */
export function ask<Result>(
  api: Upstream,
  path: string,
  request: { json?: object; signal: AbortSignal },
  read: (reply: Reply) => Promise<Result>,
): Promise<Result> {
  return retrying(RETRY_WAITS_MS, request.signal, async () =>
    read(await api.request(path, { ...request, headers: { "accept-encoding": "gzip" }, idleMs: IDLE_MS })),
  );
}

export function readRecord(json: unknown): OsvRecord {
  try {
    return parseOsvRecord(json);
  } catch (error) {
    throw unavailable(messages.api_broken_record({ cause: explanationOf(error) }));
  }
}
