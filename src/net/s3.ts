import { hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { MIB } from "../core/limits.ts";
import { Failure, messageOf, notFound, unavailable } from "../core/problem.ts";
import type { Blobs } from "../store/blobs.ts";
import type { Reply } from "./reply.ts";
import { retrying, statusFailure } from "./retry.ts";
import { canonicalQuery, type Signer, signatureHeaders } from "./sigv4.ts";
import type { Upstream, UpstreamRequest } from "./upstream.ts";

export interface Bucket {
  /** The server's origin. The bucket is addressed by path, which every S3 server understands. */
  server: Upstream;
  name: string;
  /** Empty, or ending in a slash. */
  prefix: string;
  signer: Signer;
}

interface Call {
  method: NonNullable<UpstreamRequest["method"]>;
  /** Without one, the call is about the bucket. */
  key?: string;
  query?: Record<string, string>;
  body?: Uint8Array | { path: string; size: number };
}

const RETRY_WAITS_MS = [100, 500];
const MAX_XML_BYTES = 8 * MIB;

export function s3Blobs({ server, name, prefix, signer }: Bucket): Blobs {
  const { host } = new URL(server.url);

  async function attempt({ method, key, query = {}, body }: Call, signal: AbortSignal): Promise<Reply> {
    const path = key === undefined ? `/${name}` : `/${name}/${prefix}${key}`;
    const search = canonicalQuery(query);
    const isFile = body !== undefined && "path" in body;
    const payloadHash = isFile ? "UNSIGNED-PAYLOAD" : hash("sha256", body ?? "");
    const reply = await server.request(search ? `${path}?${search}` : path, {
      signal,
      method,
      headers: {
        ...signatureHeaders(signer, { method, host, path, query: search, payloadHash }),
        "content-length": isFile ? String(body.size) : undefined,
      },
      body: isFile ? createReadStream(body.path) : body,
    });
    if (reply.ok && method === "PUT" && reply.header("etag") === undefined) {
      reply.discard();
      throw notS3(host);
    }
    if (reply.ok) return reply;
    if (reply.status >= 500 || reply.status === 429) throw statusFailure(host, reply);
    const [code = `HTTP ${reply.status}`] = elements(await reply.text(MAX_XML_BYTES), "Code");
    throw code === "NoSuchKey" ? notFound("Its stored content is gone.") : unavailable(`${host} answered ${code}.`);
  }

  function send(call: Call): Promise<Reply> {
    // Nobody cancels a call: a write is seen through. The client's limit on silence still ends one that hangs.
    const { signal } = new AbortController();
    return retrying(RETRY_WAITS_MS, signal, () => attempt(call, signal));
  }

  const textOf = (call: Call): Promise<string> =>
    send(call)
      .then((reply) => reply.text(MAX_XML_BYTES))
      .catch(rethrow);

  async function list(query: Record<string, string>): Promise<string> {
    const page = await textOf({ method: "GET", query: { "list-type": "2", prefix, delimiter: "/", ...query } });
    return page.includes("</ListBucketResult>") ? page : rethrow(notS3(host));
  }

  return {
    place: `${server.url}/${name}/${prefix}`,
    async put(key, bytes) {
      await textOf({ method: "PUT", key, body: bytes });
    },
    async putFile(key, path) {
      await textOf({ method: "PUT", key, body: { path, size: (await stat(path)).size } });
    },
    async *read(key) {
      try {
        yield* (await send({ method: "GET", key })).chunks(Number.POSITIVE_INFINITY);
      } catch (error) {
        rethrow(error);
      }
    },
    async delete(key) {
      await textOf({ method: "DELETE", key }).catch((error: unknown) => {
        if (!isMissing(error)) throw error;
      });
    },
    async *keys() {
      let token: string | undefined;
      do {
        const page = await list(token === undefined ? {} : { "continuation-token": token });
        yield* elements(page, "Key").map((key) => key.slice(prefix.length));
        [token] = elements(page, "NextContinuationToken");
      } while (token !== undefined);
    },
    async ping() {
      await list({ "max-keys": "1" });
    },
  };
}

/** The text of each such element. Our keys, S3's codes and its tokens hold nothing that XML escapes. */
function elements(xml: string, tag: string): string[] {
  return [...xml.matchAll(new RegExp(`<${tag}>([^<]+)</${tag}>`, "g"))].map(([, text = ""]) => text);
}

/** A store's web console, or a proxy's default page, says 200 to everything and keeps nothing. */
function notS3(host: string): Failure {
  return unavailable(`${host} does not answer as S3 does. Check the host and port in VIGIA_S3_URL.`);
}

function isMissing(error: unknown): boolean {
  return error instanceof Failure && error.code === "not_found";
}

function rethrow(error: unknown): never {
  if (isMissing(error)) throw error;
  throw unavailable(`The file store is not available. ${messageOf(error)}`, {
    rule: "blobs_unavailable",
    cause: error,
  });
}
