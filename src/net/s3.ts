import { hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { AwsV4Signer } from "aws4fetch";
import { decodeXML } from "entities/decode";
import { MIB } from "../core/limits.ts";
import { explanationOf, Failure, notFound, unavailable } from "../core/problem.ts";
import type { Blobs } from "../store/blobs.ts";
import { s3Messages as messages } from "./messages.ts";
import type { Reply } from "./reply.ts";
import { retrying, statusFailure } from "./retry.ts";
import type { Upstream, UpstreamRequest } from "./upstream.ts";

export interface Bucket {
  /** The server's origin. The bucket is addressed by path, which every S3 server understands. */
  server: Upstream;
  name: string;
  /** Empty, or ending in a slash. */
  prefix: string;
  signer: { accessKeyId: string; secretAccessKey: string; sessionToken?: string; region: string };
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
  const signingKeys = new Map<string, ArrayBuffer>();

  /** The path and query to send, encoded exactly as they were signed, and the headers that go with them. */
  async function signed({
    method,
    key,
    query,
    body,
  }: Call): Promise<{ path: string; headers: Record<string, string> }> {
    const object = key === undefined ? "" : `/${prefix}${encodeURIComponent(key)}`;
    const url = `${server.url}/${name}${object}?${new URLSearchParams(query)}`;
    const payloadHash = body !== undefined && "path" in body ? "UNSIGNED-PAYLOAD" : hash("sha256", body ?? "");
    const headers = { "x-amz-content-sha256": payloadHash };
    try {
      const request = new AwsV4Signer({ ...signer, service: "s3", cache: signingKeys, method, url, headers });
      const path = [request.encodedPath, request.encodedSearch].filter(Boolean).join("?");
      return { path, headers: Object.fromEntries((await request.sign()).headers) };
    } catch {
      // The error would quote the header, which holds a secret.
      throw unavailable(messages.unusable_keys());
    }
  }

  async function attempt(call: Call, signal: AbortSignal): Promise<Reply> {
    const { method, body } = call;
    const { path, headers } = await signed(call);
    const isFile = body !== undefined && "path" in body;
    const reply = await server.request(path, {
      signal,
      method,
      headers: { ...headers, "content-length": isFile ? String(body.size) : undefined },
      body: isFile ? createReadStream(body.path) : body,
    });
    if (reply.ok && method === "PUT" && reply.header("etag") === undefined) {
      reply.discard();
      throw notS3(host);
    }
    if (reply.ok) return reply;
    if (reply.status >= 500 || reply.status === 429) throw statusFailure(host, reply);
    const [code = `HTTP ${reply.status}`] = elements(await reply.text(MAX_XML_BYTES), "Code");
    throw code === "NoSuchKey"
      ? notFound(messages.content_gone())
      : unavailable(messages.refused({ host, error: code }));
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

/** The text of each such element. */
function elements(xml: string, tag: string): string[] {
  return [...xml.matchAll(new RegExp(`<${tag}>([^<]+)</${tag}>`, "g"))].map(([, text = ""]) => decodeXML(text));
}

/** A store's web console, or a proxy's default page, says 200 to everything and keeps nothing. */
function notS3(host: string): Failure {
  return unavailable(messages.not_s3({ host }));
}

function isMissing(error: unknown): boolean {
  return error instanceof Failure && error.code === "not_found";
}

function rethrow(error: unknown): never {
  if (isMissing(error)) throw error;
  throw unavailable(messages.unavailable({ cause: explanationOf(error) }), {
    rule: "blobs_unavailable",
    cause: error,
  });
}
