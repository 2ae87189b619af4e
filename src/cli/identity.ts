import { unavailable } from "../core/problem.ts";
import { Me } from "../server/schema.ts";
import { messages } from "./messages.ts";
import type { Remote } from "./remote.ts";

/** Asks a server whose key this is, which also proves that the key works. */
export async function identify(remote: Remote): Promise<Me & { server: string }> {
  const me = Me.safeParse(await remote.get("/v1/me")).data;
  if (!me) throw unavailable(messages.foreign_server({ url: remote.url }));
  return { server: remote.url, ...me };
}
