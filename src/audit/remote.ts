import type { Discovered } from "../inventory/discover.ts";
import { applyDecisions, type Decision } from "./decisions.ts";
import { notCheckedOf } from "./not-checked.ts";
import type { Audit } from "./schema.ts";

interface Server {
  post<Reply>(path: string, body: object): Promise<Reply>;
}

/** The files were read here, and their packages are checked on a team's server, which is told of no decision. */
export async function auditRemotely(
  server: Server,
  { files, notRead }: Discovered,
  { purls, decisions = [] }: { purls?: string[] | undefined; decisions?: readonly Decision[] },
): Promise<Audit> {
  const audit = await server.post<Audit>("/v1/audit", { files, purls });
  return applyDecisions({ ...audit, not_checked: [...notRead.map(notCheckedOf), ...audit.not_checked] }, decisions);
}
