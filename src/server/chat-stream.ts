import type { ChatEvent } from "../chat/protocol.ts";
import { SECOND_MS } from "../core/limits.ts";

/** Proxies close a connection that is silent for a minute, and a slow tool or model can be. */
const KEEP_ALIVE_MS = 15 * SECOND_MS;

/** Server-sent events, each named by its `type`. */
export function chatStream(events: AsyncIterable<ChatEvent>): Response {
  const iterator = events[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  let keepAlive: NodeJS.Timeout | undefined;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      keepAlive = setInterval(() => controller.enqueue(encoder.encode(":\n\n")), KEEP_ALIVE_MS).unref();
    },
    async pull(controller) {
      // A stream that ends without "done" tells the client to ask again, which is also how it learns of an error.
      const next = await iterator.next().catch(() => undefined);
      if (next && !next.done) {
        controller.enqueue(encoder.encode(`event: ${next.value.type}\ndata: ${JSON.stringify(next.value)}\n\n`));
        return;
      }
      clearInterval(keepAlive);
      controller.close();
    },
    cancel: () => clearInterval(keepAlive),
  });
  return new Response(body, {
    headers: { "content-type": "text/event-stream", "x-accel-buffering": "no" },
  });
}
