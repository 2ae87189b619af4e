import type { Exploitation } from "./mirror/reader.ts";
import type { CveFacts, ShortCve } from "./schema.ts";

export function shortCve(facts: CveFacts, { epss, kev }: Exploitation): ShortCve {
  const { id, status, description, published, cvss } = facts;
  return { id, status, description, published, cvss, epss, kev };
}
