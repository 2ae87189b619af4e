import { type Doubt, outcomeOf } from "../core/outcome.ts";
import { messages } from "./outcome-messages.ts";
import type { Audit } from "./schema.ts";

/**
 * Works the outcome out from the rest of an audit. An advisory that was ignored still holds the version: a rule changes
 * the exit status, and never makes a package "not affected".
 */
export function withOutcome(audit: Omit<Audit, "outcome">): Audit {
  const outcome = outcomeOf({
    isAffected: audit.findings.length > 0 || audit.ignored.length > 0,
    doubts: doubtsOf(audit),
    // KEV and EPSS only rank what was found.
    sources: audit.sources.filter(({ name }) => name === "osv"),
  });
  return { ...audit, outcome };
}

function doubtsOf({ packages_checked, not_checked }: Omit<Audit, "outcome">): Doubt[] {
  if (not_checked.length > 0)
    return [{ reason: messages.some_unchecked({ count: not_checked.length }), next: messages.settle_unchecked() }];
  return packages_checked === 0 ? [{ reason: messages.no_package_found(), next: messages.give_packages() }] : [];
}
