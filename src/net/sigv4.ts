/** AWS Signature Version 4, as S3 and the servers that imitate it take it in the Authorization header. */
import { createHmac, hash } from "node:crypto";

export interface Signer {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  region: string;
}

export interface SignedRequest {
  method: string;
  host: string;
  /** Percent-encoded already. */
  path: string;
  /** From `canonicalQuery`. */
  query: string;
  /** The body's SHA-256 in hex, or "UNSIGNED-PAYLOAD". */
  payloadHash: string;
}

/** The headers to add to the request. */
export function signatureHeaders(signer: Signer, request: SignedRequest, now = new Date()): Record<string, string> {
  const time = now.toISOString().replace(/[-:]|\.\d+/g, "");
  const scope = [time.slice(0, 8), signer.region, "s3", "aws4_request"];
  // In alphabetical order, after host.
  const headers = {
    "x-amz-content-sha256": request.payloadHash,
    "x-amz-date": time,
    ...(signer.sessionToken ? { "x-amz-security-token": signer.sessionToken } : {}),
  };
  const signed = Object.entries({ host: request.host, ...headers });
  const names = signed.map(([name]) => name).join(";");
  const lines = signed.map(([name, value]) => `${name}:${value}\n`).join("");
  const canonical = [request.method, request.path, request.query, lines, names, request.payloadHash].join("\n");

  let key: Buffer = Buffer.from(`AWS4${signer.secretAccessKey}`);
  for (const part of scope) key = hmac(key, part);
  const signature = hmac(key, ["AWS4-HMAC-SHA256", time, scope.join("/"), hash("sha256", canonical)].join("\n"));
  const credential = [signer.accessKeyId, ...scope].join("/");
  return {
    ...headers,
    authorization: `AWS4-HMAC-SHA256 Credential=${credential}, SignedHeaders=${names}, Signature=${signature.toString("hex")}`,
  };
}

/** Sorted, and with all but RFC 3986's unreserved characters encoded. Send the query exactly so. */
export function canonicalQuery(query: Record<string, string>): string {
  const encoded = (text: string): string =>
    encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  return Object.keys(query)
    .sort()
    .map((name) => `${encoded(name)}=${encoded(query[name] ?? "")}`)
    .join("&");
}

function hmac(key: Buffer, text: string): Buffer {
  return createHmac("sha256", key).update(text).digest();
}
