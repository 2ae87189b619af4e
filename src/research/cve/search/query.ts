import * as z from "zod";
import { customIssue } from "../../../core/input.ts";
import { messages } from "./messages.ts";

export const MAX_RESULTS = 20;
const MAX_QUERY_CHARS = 400;

const Name = z.string().trim().min(1).max(200);

const day = (field: string): z.ZodString =>
  z
    .string()
    .trim()
    .refine((text) => z.iso.date().safeParse(text).success, customIssue(messages.not_a_date({ field })));

export const CveQuery = z
  .object({
    query: z
      .string()
      .max(MAX_QUERY_CHARS)
      .optional()
      .describe(
        'A product and version or a banner ("nginx/1.4.0"), a nickname ("Log4Shell"), or words that must all occur',
      ),
    literal: z.boolean().optional().describe("true: search the query as words, and read no product or nickname in it"),
    vendor: Name.optional(),
    product: Name.optional().describe('"name", "vendor:name" or a CPE'),
    version: Name.optional().describe("With product: only the CVEs that affect this version, or may"),
    kev: z.boolean().optional().describe("true: only those in CISA's catalogue of known exploited vulnerabilities"),
    ransomware: z.boolean().optional().describe("true: only those that CISA knows to be used by ransomware"),
    min_cvss: z.number().min(0).max(10).optional(),
    min_epss: z.number().min(0).max(1).optional().describe("A probability from 0 to 1"),
    cwe: z
      .string()
      .trim()
      .refine((text) => /^(cwe\W*)?\d{1,6}$/i.test(text), customIssue(messages.not_a_cwe()))
      .optional()
      .describe("Such as CWE-79"),
    published_from: day("published_from").optional().describe("YYYY-MM-DD, inclusive"),
    published_to: day("published_to").optional(),
    kev_added_from: day("kev_added_from").optional(),
    kev_added_to: day("kev_added_to").optional(),
    sort: z
      .enum(["relevance", "epss", "cvss", "published", "kev_added"])
      .optional()
      .describe("Highest or newest first"),
    limit: z.int().min(1).max(MAX_RESULTS).default(MAX_RESULTS),
    offset: z.int().min(0).default(0).describe("Results to skip"),
  })
  .refine(
    ({ version, product, query }) => version === undefined || product !== undefined || !!query?.trim(),
    customIssue(messages.version_without_product()),
  );
export type CveQuery = z.infer<typeof CveQuery>;
