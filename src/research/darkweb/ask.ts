import { withDeadline } from "../../core/deadline.ts";
import { SECOND_MS } from "../../core/limits.ts";
import { Failure, unavailable } from "../../core/problem.ts";
import { NO_TOR_ROUTE } from "../../net/tor.ts";
import type { Upstream } from "../../net/upstream.ts";
import type { Listing, OnionIndex, Routes } from "./onion-index.ts";

interface Arrival {
  route: "tor" | "open_web";
  detail: string;
}

export interface Answered extends Arrival {
  state: "answered";
  name: string;
  listings: Listing[];
}

interface Unanswered {
  state: "failed" | "skipped";
  name: string;
  detail: string;
  rule?: string;
}

export type Outcome = Answered | Unanswered;

/** For one index over both routes. Two rounds of asking fit in a tool's minute. */
const INDEX_DEADLINE_MS = 29 * SECOND_MS;

/** What became of asking one index. Only a refusal of the query, or the caller giving up, is thrown. */
export async function ask(index: OnionIndex, query: string, signal: AbortSignal): Promise<Outcome> {
  const { name } = index;
  const skip = skipped(index, query);
  if (skip) return skip;
  try {
    const { value, ...arrival } = await reach(index, signal, (site, inTime) => index.search(site, query, inTime));
    return { state: "answered", name, listings: value, ...arrival };
  } catch (error) {
    if (signal.aborted || !(error instanceof Failure) || error.code === "refused") throw error;
    return { state: "failed", name, detail: error.message, rule: error.rule };
  }
}

/** Over Tor or, only when there is no route, on the open web. An index that was reached and failed is left alone. */
export function reach<T>(
  { tor, openWeb }: Routes,
  signal: AbortSignal,
  request: (site: Upstream, signal: AbortSignal) => Promise<T>,
): Promise<Arrival & { value: T }> {
  const message = `It did not answer within ${INDEX_DEADLINE_MS / SECOND_MS} seconds.`;
  return withDeadline({ ms: INDEX_DEADLINE_MS, signal, message }, async (inTime) => {
    try {
      return { route: "tor", detail: "Asked over Tor.", value: await request(tor, inTime) };
    } catch (noRoute) {
      if (!(noRoute instanceof Failure) || noRoute.rule !== NO_TOR_ROUTE || !openWeb) throw noRoute;
      const value = await request(openWeb, inTime).catch((error: unknown) => {
        if (!(error instanceof Failure) || error.code !== "unavailable") throw error;
        throw unavailable(`${noRoute.message} On the open web: ${error.message}`, { rule: NO_TOR_ROUTE });
      });
      return { route: "open_web", detail: `Asked on the open web (clearnet), not over Tor. ${noRoute.message}`, value };
    }
  });
}

/** Undefined if the index takes a query of this length. */
export function skipped(index: OnionIndex, query: string): Unanswered | undefined {
  const limit = exceededLimit(index, query);
  if (limit === undefined) return undefined;
  return { state: "skipped", name: index.name, detail: `It takes at most ${limit}, and a query is never cut.` };
}

function exceededLimit({ maxQueryChars, maxQueryWords }: OnionIndex, query: string): string | undefined {
  if (maxQueryChars !== undefined && [...query].length > maxQueryChars) return `${maxQueryChars} characters`;
  if (maxQueryWords !== undefined && query.split(" ").length > maxQueryWords) return `${maxQueryWords} words`;
  return undefined;
}
