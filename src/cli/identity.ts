import { unavailable } from "../core/problem.ts";
import { Me } from "../server/schema.ts";
import type { Remote } from "./remote.ts";

/** Asks a server whose key this is, which also proves that the key works. */
export async function identify(remote: Remote): Promise<Me & { server: string }> {
  const me = Me.safeParse(await remote.get("/v1/me")).data;
  if (!me) throw unavailable(`${remote.url} does not answer as a vigia server does. Check the address.`);
  return { server: remote.url, ...me };
}
