import * as z from "zod";

/** A checkable statement in a model's answer, compared by code with the tool results of its conversation. */
export const Claim = z.object({
  text: z.string(),
  status: z.enum(["supported", "contradicted", "unsupported"]),
  kind: z.enum(["cve_id", "advisory_id", "cvss", "epss", "kev", "fixed_version"]),
  start: z.int().describe("Where the claim begins in the answer, in UTF-16 code units"),
  end: z.int(),
  evidence_id: z.string().nullable().describe("The tool call that supports or contradicts it"),
  recorded: z.string().nullable().describe("What the evidence says"),
});
export type Claim = z.infer<typeof Claim>;

/** A sentence for a claim that the evidence does not bear out. Undefined for one that it does. */
export function describeDoubt({ text, kind, status, recorded }: Claim): string | undefined {
  if (status === "supported") return undefined;
  // The text of a claim about KEV may be that one word.
  const claim = kind === "kev" ? "What is said about KEV" : `"${text}"`;
  if (status === "unsupported") return `${claim} is in no tool result.`;
  return `${claim} is contradicted by the evidence${recorded === null ? "" : `, which says: ${recorded}`}.`;
}
