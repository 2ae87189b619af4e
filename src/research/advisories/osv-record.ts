import * as z from "zod";
import { describeIssues } from "../../core/input.ts";
import { invalidInput } from "../../core/problem.ts";

/** Go's JSON writes an empty list as null. */
function list<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

/** A field that only describes: a fault in it does not cost the record. */
const note = z.string().optional().catch(undefined);
const severities = list(z.object({ type: z.string(), score: z.string() })).catch([]);
const words = z.array(z.string()).optional().catch(undefined);
const specifics = z
  .object({
    severity: note,
    informational: note,
    ubuntu_priority: note,
    urgency: note,
    cwe_ids: words,
    // The vulnerable code, as GitHub, RustSec, Go's early records, and Go and PyPA name it.
    affected_functions: words,
    affects: z.object({ functions: words }).optional().catch(undefined),
    symbols: words,
    imports: z
      .array(z.object({ path: note, symbols: words, modules: words, attribute: note }))
      .optional()
      .catch(undefined),
  })
  .optional()
  .catch(undefined);

const OsvEvent = z.object({
  introduced: z.string().optional(),
  fixed: z.string().optional(),
  last_affected: z.string().optional(),
  limit: z.string().optional(),
});
export type OsvEvent = z.infer<typeof OsvEvent>;

const OsvAffected = z.object({
  package: z.object({ ecosystem: z.string().default(""), name: z.string().default("") }).nullish(),
  ranges: list(z.object({ type: z.string(), events: list(OsvEvent) })),
  versions: list(z.string()),
  severity: severities,
  database_specific: specifics,
  ecosystem_specific: specifics,
});
export type OsvAffected = z.infer<typeof OsvAffected>;

const OsvRecord = z.object({
  id: z.string().regex(/^[\w.:-]{1,200}$/),
  modified: note,
  published: note,
  withdrawn: note,
  aliases: list(z.string()),
  upstream: list(z.string()).catch([]),
  related: words,
  summary: note,
  details: note,
  severity: severities,
  affected: list(OsvAffected),
  references: list(z.object({ url: note })).catch([]),
  database_specific: specifics,
});
export type OsvRecord = z.infer<typeof OsvRecord>;

/** The fields that vigia reads of the OSV schema (https://ossf.github.io/osv-schema/). Throws for a broken record. */
export function parseOsvRecord(json: unknown): OsvRecord {
  const result = OsvRecord.safeParse(json);
  if (!result.success) throw invalidInput(describeIssues(result.error, json));
  return result.data;
}
