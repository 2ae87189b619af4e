import * as z from "zod";
import { invalidInput } from "../core/problem.ts";
import { Unreadable } from "../inventory/readers/reader.ts";
import { readToml } from "../inventory/readers/syntax.ts";
import type { Advisory } from "../research/advisories/schema.ts";
import { packageKey, parseEcosystem } from "../versions/ecosystems.ts";
import type { Audit, Finding } from "./schema.ts";

const FORMAT_VERSION = 1;

const Day = z.preprocess(
  (value) => (value instanceof Date ? value.toISOString().slice(0, 10) : value),
  z.iso.date({ error: "write it as a date, such as 2027-03-31" }),
);

const Rule = z.strictObject({
  id: z.string().trim().min(1),
  package: z.string().trim().optional(),
  reason: z.string().trim().min(1),
  expires: Day,
});
type Rule = z.infer<typeof Rule>;

const Versioned = z.object({ version: z.int().min(1).default(1) });
const IgnoreFile = z.strictObject({ ...Versioned.shape, ignore: z.array(Rule).default([]) });

export function parseIgnoreFile(path: string, text: string): Rule[] {
  try {
    if (readToml(text, Versioned).version > FORMAT_VERSION)
      throw invalidInput(`${path} is for a newer release. Upgrade vigia to read it.`);
    return readToml(text, IgnoreFile).ignore;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw invalidInput(`${path}, line ${error.line}: ${error.message} Each [[ignore]] needs id, reason and expires.`);
  }
}

/**
 * Moves the advisories that a rule names, by id or alias, from `findings` to `ignored`. A rule holds through its last
 * day. The upgrade advice stays as it is: it clears the ignored advisories too.
 */
export function applyIgnores(audit: Audit, rules: readonly Rule[], today: string): Audit {
  const ignored = [...audit.ignored];
  const notes = new Set<string>();
  const findings = audit.findings.flatMap((finding) => {
    const { ecosystem, name, version } = finding;
    const advisories = finding.advisories.filter((advisory) => {
      const matching = rules.filter((rule) => matches(rule, finding, advisory));
      const inForce = matching.find(({ expires }) => expires >= today);
      if (inForce)
        ignored.push({ id: advisory.id, ecosystem, name, version, reason: inForce.reason, expires: inForce.expires });
      else for (const { id, expires } of matching) notes.add(`The rule that ignored ${id} expired on ${expires}.`);
      return !inForce;
    });
    return advisories.length > 0 ? [{ ...finding, advisories }] : [];
  });
  return { ...audit, findings, ignored, notes: [...notes, ...audit.notes] };
}

function matches(rule: Rule, finding: Finding, { id, aliases }: Advisory): boolean {
  if (![id, ...aliases].some((name) => name.toUpperCase() === rule.id.toUpperCase())) return false;
  const { ecosystem } = parseEcosystem(finding.ecosystem);
  return rule.package === undefined || packageKey(ecosystem, rule.package) === packageKey(ecosystem, finding.name);
}
