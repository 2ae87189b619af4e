import { statusFailure } from "./retry.ts";
import type { Upstream } from "./upstream.ts";

/** Whether a file is there, without fetching it. Rejects for any answer but success or 404. */
export async function isServed(site: Upstream, path: string, signal: AbortSignal): Promise<boolean> {
  const reply = await site.request(path, { method: "HEAD", followRedirects: true, signal });
  if (!reply.ok && reply.status !== 404) throw statusFailure(site.url, reply);
  reply.discard();
  return reply.ok;
}
