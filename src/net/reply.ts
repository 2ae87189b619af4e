import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import type { Message } from "../core/message.ts";
import { explanationOf, Failure, messageOf, systemCode, unavailable } from "../core/problem.ts";
import { connectionMessages, messages } from "./messages.ts";

/** An HTTP response. Read its body once, in one of the ways below, or discard it. */
export interface Reply {
  status: number;
  ok: boolean;
  header(name: string): string | undefined;
  /** Decompressed. Fails with the rule "response_too_large" once more than `maxBytes` have come out. */
  chunks(maxBytes: number): AsyncIterable<Buffer>;
  bytes(maxBytes: number): Promise<Buffer>;
  text(maxBytes: number): Promise<string>;
  json(maxBytes: number): Promise<unknown>;
  discard(): void;
}

export function toReply(response: Dispatcher.ResponseData, host: string, signal: AbortSignal): Reply {
  const { statusCode: status, headers, body } = response;
  // Whoever reads the body sees its error. Without a listener, one that nobody reads would end the process.
  body.on("error", () => {});
  const header = (name: string): string | undefined => [headers[name.toLowerCase()]].flat()[0];

  async function* chunks(maxBytes: number): AsyncGenerator<Buffer> {
    let size = 0;
    try {
      for await (const chunk of await decompressed(body, header("content-encoding"))) {
        // Counted after decompression: a small gzip body can unpack to gigabytes.
        size += chunk.length;
        if (size > maxBytes) {
          throw unavailable(messages.reply_too_large({ host, max_bytes: maxBytes }), { rule: "response_too_large" });
        }
        yield chunk;
      }
    } catch (error) {
      throw connectionFailure(error, host, signal);
    } finally {
      body.destroy();
    }
  }

  async function bytes(maxBytes: number): Promise<Buffer> {
    const parts: Buffer[] = [];
    for await (const chunk of chunks(maxBytes)) parts.push(chunk);
    return Buffer.concat(parts);
  }

  const text = async (maxBytes: number): Promise<string> => new TextDecoder().decode(await bytes(maxBytes));

  async function json(maxBytes: number): Promise<unknown> {
    const content = await text(maxBytes);
    try {
      return JSON.parse(content);
    } catch {
      throw unavailable(messages.not_json({ host, status }));
    }
  }

  return {
    status,
    ok: status >= 200 && status < 300,
    header,
    chunks,
    bytes,
    text,
    json,
    discard: () => body.destroy(),
  };
}

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** Where a redirect points, as written. Undefined for any other reply. */
export function redirectTarget(reply: Reply): string | undefined {
  const location = REDIRECT_STATUSES.includes(reply.status) ? reply.header("location") : undefined;
  // Headers are read a byte to a character. Browsers escape these bytes as they are, which keeps a UTF-8 path whole.
  return location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

async function decompressed(body: Readable, encoding = "identity"): Promise<AsyncIterable<Buffer>> {
  const name = encoding.trim().toLowerCase();
  if (!["gzip", "x-gzip", "deflate", "br"].includes(name)) return body;
  const zlib = await import("node:zlib");
  const inflater = name === "br" ? zlib.createBrotliDecompress() : zlib.createUnzip();
  if (body.errored) throw body.errored;
  body.on("error", (error) => inflater.destroy(error));
  // Some servers label even an empty body as compressed, which zlib would call cut short.
  let isEmpty = true;
  body.pipe(inflater, { end: false });
  body.once("data", () => {
    isEmpty = false;
  });
  body.once("end", () => (isEmpty ? inflater.push(null) : inflater.end()));
  return inflater;
}

const CAUSES: Record<string, () => Message> = {
  DEPTH_ZERO_SELF_SIGNED_CERT: connectionMessages.untrusted_certificate,
  SELF_SIGNED_CERT_IN_CHAIN: connectionMessages.untrusted_certificate,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: connectionMessages.untrusted_certificate,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: connectionMessages.untrusted_certificate,
  ETIMEDOUT: connectionMessages.timed_out,
  ECONNREFUSED: connectionMessages.refused,
  ECONNRESET: connectionMessages.reset,
  ENOTFOUND: connectionMessages.unknown_name,
  EAI_AGAIN: connectionMessages.lookup_failed,
  ENETUNREACH: connectionMessages.no_route,
  EHOSTUNREACH: connectionMessages.no_route,
  UND_ERR_SOCKET: connectionMessages.closed_early,
  UND_ERR_CONNECT_TIMEOUT: connectionMessages.slow_to_connect,
  UND_ERR_HEADERS_TIMEOUT: connectionMessages.slow_to_answer,
  UND_ERR_BODY_TIMEOUT: connectionMessages.stopped_sending,
};

/** What to throw for an error from the network: the caller's own reason if it gave up, else `unavailable`. */
export function connectionFailure(error: unknown, host: string, signal: AbortSignal): unknown {
  if (signal.aborted) return signal.reason;
  if (error instanceof Failure) return error;
  const cause = CAUSES[systemCode(error) ?? ""]?.() ?? proxyRefusal(error) ?? explanationOf(error);
  return unavailable(messages.unreachable({ host, cause }), { rule: "unreachable", cause: error });
}

/** undici gives the proxy's status only in its message. */
function proxyRefusal(error: unknown): Message | undefined {
  const status = /^Proxy .*\((\d{3})\)/.exec(messageOf(error))?.[1];
  return status ? connectionMessages.proxy_refused({ status: Number(status) }) : undefined;
}
