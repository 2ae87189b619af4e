import { allWorded } from "../core/message.ts";
import type { Discovered } from "../inventory/discover.ts";
import { applyDecisions, type Decision } from "./decisions.ts";
import { messages } from "./messages.ts";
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
  const audit = files.length > 0 || purls ? await server.post<Audit>("/v1/audit", { files, purls }) : nothingChecked();
  const not_checked = [...notRead.map(notCheckedOf), ...audit.not_checked];
  // The server knows nothing of what was not read here, and one of an earlier release sends no outcome.
  return applyDecisions(withOutcome({ ...audit, not_checked }), decisions);
}

function nothingChecked(): Audit {
  const notes = allWorded("notes", [messages.nothing_checked()]);
  return withOutcome({
    packages_checked: 0,
    findings: [],
    not_checked: [],
    ignored: [],
    files: [],
    ...notes,
    sources: [],
  });
}
