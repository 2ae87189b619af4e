import * as z from "zod";
import { Epss, Kev, Score } from "../core/score.ts";

/** A stretch of an answer. */
const Marked = z.object({
  text: z.string(),
  start: z.int().describe("Where it begins in the answer, in UTF-16 code units"),
  end: z.int(),
});

/** A checkable value in a model's answer, compared by code with the tool results of its conversation. */
export const Claim = Marked.extend({
  status: z.enum(["supported", "contradicted", "unsupported"]),
  kind: z
    .enum([
      "cve_id",
      "advisory_id",
      "cvss",
      "epss",
      "kev",
      "fixed_version",
      "severity",
      "date",
      "ransomware",
      "range",
      "version_verdict",
      "cwe",
      "attack_id",
      "url",
    ])
    .describe("Advice to upgrade is a fixed_version too"),
  evidence_id: z.string().nullable().describe("The tool call that supports or contradicts it"),
  recorded: z.string().nullable().describe("What the evidence says"),
});
export type Claim = z.infer<typeof Claim>;

/** What the evidence holds on a CVE that an answer is about, so that a reader need not rely on the model's copy. */
export const KeyFacts = z.object({
  id: z.string(),
  nickname: z.string().nullable(),
  cvss: Score.nullable().describe("The headline score. Null if the evidence has none"),
  epss: Epss.nullable(),
  kev: Kev.nullable(),
  kev_checked: z.boolean().describe("False if KEV did not answer: a null kev then says nothing"),
  kev_as_of: z.string().optional().describe("The day for which a null kev holds, if the catalogue was not current"),
  fixes: z
    .array(z.object({ product: z.string(), versions: z.array(z.string()) }))
    .describe("Of the product that has the flaw. Empty if the evidence names none"),
  evidence_id: z.string(),
});
export type KeyFacts = z.infer<typeof KeyFacts>;

export const Checked = z.object({
  claims: z.array(Claim),
  unchecked: z.array(Marked).describe("Values that could not be judged, as when their subject is in doubt"),
  key_facts: z.array(KeyFacts).describe("For the first few CVEs that the answer is about"),
});
export type Checked = z.infer<typeof Checked>;

/** The text of such a claim may be a word like "No", which tells nothing away from its place. */
const STATEMENTS: Partial<Record<Claim["kind"], string>> = {
  kev: "KEV",
  ransomware: "ransomware",
  version_verdict: "being affected",
};

/** A sentence for a claim that the evidence does not bear out. Undefined for one that it does. */
export function describeDoubt({ text, kind, status, recorded }: Claim): string | undefined {
  if (status === "supported") return undefined;
  const claim = STATEMENTS[kind] ? `What is said about ${STATEMENTS[kind]} ("${text}")` : `"${text}"`;
  if (status === "unsupported" && recorded === null) return `${claim} is in no tool result.`;
  return `${claim} is ${status === "unsupported" ? "not borne out" : "contradicted"} by the evidence${recorded === null ? "" : `, which says: ${recorded}`}.`;
}
