import { idOf, type Work } from "./work.ts";

/** Licences that ask for no more than credit and their own text, which the notices give. */
const PERMISSIVE = new Set([
  "0BSD",
  "Apache-2.0",
  "Apache-2.0 WITH LLVM-exception",
  "blessing",
  "BlueOak-1.0.0",
  "BSD-2-Clause",
  "BSD-3-Clause",
  "BSL-1.0",
  "bzip2-1.0.6",
  "CC0-1.0",
  "FTL",
  "IJG",
  "ISC",
  "MIT",
  "MIT-0",
  "Unicode-3.0",
  "Unlicense",
  "Zlib",
]);

/** Licences that have conditions, or no SPDX identifier. Each is accepted for one work; docs/data-licences.md says why. */
const ACCEPTED_FOR: Record<string, string> = {
  "@fontsource-variable/inter": "OFL-1.1",
  "@fontsource-variable/jetbrains-mono": "OFL-1.1",
  "Public Suffix List": "MPL-2.0",
  "Common Weakness Enumeration": "LicenseRef-CWE-terms-of-use",
  "Anti-Grain Geometry": "LicenseRef-AGG-2.3",
  "XZ Embedded": "LicenseRef-public-domain",
};

/** Why an Apache-2.0 product cannot ship the work, if it cannot. */
export function licenceFault(work: Pick<Work, "name" | "version" | "licence">): string | undefined {
  if (!work.licence) return `${idOf(work)} declares no licence.`;
  const isAllowed = (licence: string): boolean => PERMISSIVE.has(licence) || ACCEPTED_FOR[work.name] === licence;
  if (isSatisfied(work.licence, isAllowed)) return undefined;
  return `${idOf(work)} is under "${work.licence}", which scripts/notices/licence-policy.ts does not allow.`;
}

/** Each bracket is replaced by a name with the same verdict; then AND binds before OR, as SPDX has it. */
function isSatisfied(expression: string, isAllowed: (licence: string) => boolean): boolean {
  const reduced = expression.replace(/\(([^()]*)\)/, (_, inner) => (isSatisfied(inner, isAllowed) ? "MIT" : "refused"));
  if (reduced !== expression) return isSatisfied(reduced, isAllowed);
  if (/[()]/.test(expression)) return false;
  return expression.split(" OR ").some((choice) => choice.split(" AND ").every((licence) => isAllowed(licence.trim())));
}
