import type { Discovered } from "../inventory/discover.ts";
import { applyDecisions, type Decision } from "./decisions.ts";
import { notCheckedOf } from "./not-checked.ts";
import { withOutcome } from "./outcome.ts";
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
  const not_checked = [...notRead.map(notCheckedOf), ...audit.not_checked];
  // The server knows nothing of what was not read here, and one of an earlier release sends no outcome.
  return applyDecisions(withOutcome({ ...audit, not_checked }), decisions);
}
