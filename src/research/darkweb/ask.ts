import { withDeadline } from "../../core/deadline.ts";
import { SECOND_MS } from "../../core/limits.ts";
import type { Message } from "../../core/message.ts";
import { Failure, unavailable } from "../../core/problem.ts";
import { NO_TOR_ROUTE } from "../../net/tor.ts";
import type { Upstream } from "../../net/upstream.ts";
import { messages } from "./messages.ts";
import type { Listing, OnionIndex, Routes } from "./onion-index.ts";

interface Arrival {
  route: "tor" | "open_web";
  detail: Message;
}

export interface Answered extends Arrival {
  state: "answered";
  name: string;
  listings: Listing[];
}

interface Unanswered {
  state: "failed" | "skipped";
  name: string;
  detail: Message;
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
    return { state: "failed", name, detail: error.explanation, rule: error.rule };
  }
}

/** Over Tor or, only when there is no route, on the open web. An index that was reached and failed is left alone. */
export function reach<T>(
  { tor, openWeb }: Routes,
  signal: AbortSignal,
  request: (site: Upstream, signal: AbortSignal) => Promise<T>,
): Promise<Arrival & { value: T }> {
  const message = messages.timed_out({ seconds: INDEX_DEADLINE_MS / SECOND_MS });
  return withDeadline({ ms: INDEX_DEADLINE_MS, signal, message }, async (inTime) => {
    try {
      return { route: "tor", detail: messages.asked_over_tor(), value: await request(tor, inTime) };
    } catch (noRoute) {
      if (!(noRoute instanceof Failure) || noRoute.rule !== NO_TOR_ROUTE || !openWeb) throw noRoute;
      const value = await request(openWeb, inTime).catch((error: unknown) => {
        if (!(error instanceof Failure) || error.code !== "unavailable") throw error;
        const both = messages.both_routes_failed({ tor: noRoute.explanation, open_web: error.explanation });
        throw unavailable(both, { rule: NO_TOR_ROUTE });
      });
      return { route: "open_web", detail: messages.asked_on_open_web({ cause: noRoute.explanation }), value };
    }
  });
}

/** Undefined if the index takes a query of this length. */
export function skipped(index: OnionIndex, query: string): Unanswered | undefined {
  const detail = exceededLimit(index, query);
  return detail && { state: "skipped", name: index.name, detail };
}

function exceededLimit({ maxQueryChars, maxQueryWords }: OnionIndex, query: string): Message | undefined {
  if (maxQueryChars !== undefined && [...query].length > maxQueryChars) {
    return messages.query_too_long({ limit: maxQueryChars, unit: "characters" });
  }
  if (maxQueryWords !== undefined && query.split(" ").length > maxQueryWords) {
    return messages.query_too_long({ limit: maxQueryWords, unit: "words" });
  }
  return undefined;
}
