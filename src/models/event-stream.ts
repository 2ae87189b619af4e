import { createParser } from "eventsource-parser";
import { SECOND_MS } from "../core/limits.ts";
import type { Reply } from "../net/reply.ts";

/** How long a server gets to end a body whose last event has been read. */
const LINGER_MS = SECOND_MS;

/** The `data` of each server-sent event. The caller stops at its dialect's last event. */
export async function* eventData(reply: Reply, maxBytes: number): AsyncGenerator<string> {
  const ready: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => ready.push(data) });
  const decoder = new TextDecoder();
  const chunks = reply.chunks(maxBytes)[Symbol.asyncIterator]();
  try {
    for (let chunk = await chunks.next(); !chunk.done; chunk = await chunks.next()) {
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      yield* ready.splice(0);
    }
    // Some servers end the body without the blank line that ends its last event.
    parser.feed("\n\n");
    yield* ready.splice(0);
  } finally {
    void release(reply, chunks);
  }
}

/** Discarding a body that has not quite ended closes its connection, and the next call would wait for a handshake. */
async function release(reply: Reply, chunks: AsyncIterator<Buffer>): Promise<void> {
  const timer = setTimeout(() => reply.discard(), LINGER_MS).unref();
  await chunks.next().catch(() => {});
  clearTimeout(timer);
  reply.discard();
}
