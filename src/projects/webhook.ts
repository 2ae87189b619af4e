import { printable } from "../core/text.ts";
import { retrying, statusFailure } from "../net/retry.ts";
import type { Upstream } from "../net/upstream.ts";
import { messages } from "./messages.ts";
import type { WatchReport } from "./watch.ts";
import { watchText } from "./wording.ts";

export interface Webhook {
  site: Upstream;
  /** Some services keep their signature here. */
  query: Record<string, string>;
  retryWaitsMs: readonly number[];
}

/** Posts the report as JSON, with the `text` field that chat services show. */
export function postReport(
  { site, query, retryWaitsMs }: Webhook,
  report: WatchReport,
  signal: AbortSignal,
): Promise<void> {
  // In those services, angle brackets make links and mentions.
  const text = printable(watchText(report)).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return retrying(retryWaitsMs, signal, async () => {
    const reply = await site.request("", { query, json: { text, ...report }, signal });
    // The address is the secret, so no message repeats it.
    if (!reply.ok) throw statusFailure(messages.the_webhook(), reply);
    reply.discard();
  });
}
