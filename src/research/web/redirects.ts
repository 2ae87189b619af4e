import { Failure } from "../../core/problem.ts";
import { type Reply, redirectTarget } from "../../net/reply.ts";
import { messages } from "./messages.ts";
import { admitUrl } from "./url-rules.ts";

export const MAX_REDIRECTS = 10;

/** The first reply that is no redirect, or undefined after too many. Each target passes the rules of a typed URL. */
export async function followRedirects(
  start: URL,
  get: (url: URL) => Promise<Reply>,
): Promise<{ url: URL; reply: Reply } | undefined> {
  let url = start;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const reply = await get(url);
    const location = redirectTarget(reply);
    if (location === undefined) return { url, reply };
    reply.discard();
    url = admitTarget(location, url);
  }
  return undefined;
}

function admitTarget(location: string, from: URL): URL {
  try {
    return admitUrl(location, from);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { host } = from;
    if (error.code !== "refused") throw new Failure("unavailable", messages.redirect_unusable({ host }));
    throw new Failure("refused", messages.redirect_refused({ host, cause: error.explanation }), { rule: error.rule });
  }
}
