import type { Audit } from "../audit/schema.ts";
import type { discover } from "../inventory/discover.ts";
import type { Remote } from "./remote.ts";

type Discovered = Awaited<ReturnType<typeof discover>>;

/** The files were read here, and their packages are checked on the team's server. */
export async function auditRemotely(remote: Remote, { files, unread }: Discovered, purls?: string[]): Promise<Audit> {
  const audit = await remote.post<Audit>("/v1/audit", { files, purls });
  return { ...audit, not_checked: [...unread, ...audit.not_checked] };
}
