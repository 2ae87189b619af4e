import { createParser } from "eventsource-parser";
import { SECOND_MS } from "../core/limits.ts";
import type { Reply } from "../net/reply.ts";

interface ReplyData {
  isStream: boolean;
  /** The `data` of each server-sent event, or else the whole body. The caller stops at its dialect's last event. */
  texts: AsyncIterable<string>;
}

/** How long a server gets to end a body whose last event has been read. */
const LINGER_MS = SECOND_MS;

/** Some servers ignore `stream`, and some do not say what they send, so the body's first character may have to tell. */
export async function replyData(reply: Reply, maxBytes: number): Promise<ReplyData> {
  const chunks = reply.chunks(maxBytes)[Symbol.asyncIterator]();
  const decoder = new TextDecoder();

  async function nextText(): Promise<string | undefined> {
    const chunk = await chunks.next();
    return chunk.done ? undefined : decoder.decode(chunk.value, { stream: true });
  }

  async function* events(start: string | undefined): AsyncGenerator<string> {
    const ready: string[] = [];
    const parser = createParser({ onEvent: ({ data }) => ready.push(data) });
    try {
      for (let text = start; text !== undefined; text = await nextText()) {
        parser.feed(text);
        yield* ready.splice(0);
      }
      // Some servers end the body without the blank line that ends its last event.
      parser.feed("\n\n");
      yield* ready.splice(0);
    } finally {
      void release(reply, chunks);
    }
  }

  async function* whole(start: string | undefined): AsyncGenerator<string> {
    let body = "";
    for (let text = start; text !== undefined; text = await nextText()) body += text;
    yield body;
  }

  if (reply.header("content-type")?.includes("event-stream")) return { isStream: true, texts: events("") };
  let start = await nextText();
  while (start?.trim() === "") start = await nextText();
  const isStream = /^\s*[a-z:]/.test(start ?? "");
  return { isStream, texts: isStream ? events(start) : whole(start) };
}

/** Discarding a body that has not quite ended closes its connection, and the next call would wait for a handshake. */
async function release(reply: Reply, chunks: AsyncIterator<Buffer>): Promise<void> {
  const timer = setTimeout(() => reply.discard(), LINGER_MS).unref();
  await chunks.next().catch(() => {});
  clearTimeout(timer);
  reply.discard();
}
