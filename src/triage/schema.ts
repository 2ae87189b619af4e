import * as z from "zod";
import { Coded } from "../core/coded.ts";
import { Epss, Severity } from "../core/score.ts";
import { listOf } from "../core/source.ts";
import { ShortCve } from "../research/cve/schema.ts";
import { FORMAT_NAMES, type Format } from "./formats.ts";

const Assets = z.array(z.string()).describe("The hosts, images or files that the input named for it");

const Fix = z.object({
  product: z.string().describe("A product or a package"),
  ecosystem: z.string().nullable(),
  installed: z.string().nullable().describe("The version that the input named"),
  fixed: z
    .array(z.string())
    .describe("One version for each branch. Empty if no fix is known for a package of the input"),
  source: z.enum(["input", "nvd", "cna", "osv"]),
});
export type Fix = z.infer<typeof Fix>;

/** A short CVE. An advisory takes the same fields, so that one list can hold both. */
const TriageItem = ShortCve.pick({ id: true, description: true, cvss: true, epss: true, kev: true }).extend({
  status: z.string().describe('As in a CVE, or "Advisory" where only OSV has a record'),
  published: z.string().describe("Empty where it is not known"),
  summary: z.string(),
  severity: Severity.nullable().describe("Of the score, or else the database's own rating"),
  malicious: z.boolean(),
  aliases: z.array(z.string()),
  named_as: z.array(z.string()).describe("The other ids by which the input named it"),
  fixes: z.array(Fix),
  assets: Assets,
});
export type TriageItem = z.infer<typeof TriageItem>;

const UnknownId = z.object({
  id: z.string(),
  reason: z.string(),
  reason_coded: Coded.optional(),
  assets: Assets,
  epss: Epss.nullable(),
});
export type UnknownId = z.infer<typeof UnknownId>;

export const Triage = listOf(TriageItem).extend({
  unknown: z.array(UnknownId).describe("Ids that could not be ranked, and may be as urgent as any that were"),
  set_aside: z
    .array(z.object({ id: z.string(), status: z.string(), assets: Assets }))
    .describe("Findings that the input marks as fixed, suppressed or false, in its own word"),
  mentioned: z.array(z.string()).describe("CVEs that an export has only in descriptions or references"),
  hostnames: z.array(z.object({ asset: z.string(), name: z.string() })),
  format: z.enum(Object.keys(FORMAT_NAMES) as Format[]).describe("What the input was read as"),
  rows: z.number(),
  rows_without_id: z.number(),
  notes: z.array(z.string()),
  notes_coded: z.array(Coded).optional(),
});
export type Triage = z.infer<typeof Triage>;
