import type { Flaw } from "../../evidence/flaw.ts";
import { Passage } from "../../text/passage.ts";
import { plainOf } from "../../text/plain.ts";
import { sentencesOf } from "../../text/span.ts";
import { type Role, rolesOf } from "./roles.ts";

const describedRoles = new WeakMap<Flaw, Map<string, Set<Role>>>();

/** What a flaw's description says of each version, read as an answer is. */
export function describedIn(flaw: Flaw): Map<string, Set<Role>> {
  const roles = describedRoles.get(flaw) ?? rolesInProse(flaw.description);
  describedRoles.set(flaw, roles);
  return roles;
}

function rolesInProse(description: string): Map<string, Set<Role>> {
  const roles = new Map<string, Set<Role>>();
  for (const span of sentencesOf({ start: 0, text: plainOf(description) })) {
    const passage = new Passage(span, description, () => undefined);
    const tokens = passage.own("number");
    for (const [at, role] of rolesOf(tokens, passage, "").entries()) {
      const version = tokens[at]?.text.replace(/^v/, "") ?? "";
      roles.set(version, (roles.get(version) ?? new Set()).add(role));
    }
  }
  return roles;
}
