import * as z from "zod";
import { Coded } from "../../core/coded.ts";
import { Epss, Kev, Score } from "../../core/score.ts";
import { Source } from "../../core/source.ts";

/** An interval of versions. A side that is left out is open. */
const Bounds = z.object({
  at_least: z.string().optional(),
  above: z.string().optional(),
  below: z.string().optional(),
  at_most: z.string().optional(),
  exactly: z.string().optional(),
});
export type Bounds = z.infer<typeof Bounds>;

const Affected = z.object({
  vendor: z.string(),
  product: z.string(),
  cpe: z.string().nullable(),
  range: z.string(),
  fixed: z.string().nullable().describe("The first version outside this range of this product, where one is given"),
  source: z.enum(["nvd", "cna"]).describe("cna: as the issuer of the CVE states it"),
  bounds: Bounds.nullable().describe("The range as data; null where it is prose, commits or not given"),
  condition: z.string().optional().describe("The platform or edition to which the range applies"),
});
export type Affected = z.infer<typeof Affected>;

const KevEntry = Kev.extend({
  name: z.string(),
  vendor: z.string(),
  product: z.string(),
  required_action: z.string(),
  description: z.string().optional().describe("CISA's own short description"),
  notes: z.string().optional(),
  cwes: z.array(z.string()).optional(),
});
export type KevEntry = z.infer<typeof KevEntry>;

export const Cve = z.object({
  id: z.string(),
  status: z.string().describe('NVD\'s, or "KEV only, NVD unknown": then no score, date or version is known'),
  description: z.string(),
  published: z.string(),
  modified: z.string(),
  tags: z.array(z.string()).describe('Such as "disputed"'),
  cvss: Score.nullable().describe("The headline score; null when nobody has scored it"),
  scores: z.array(Score),
  ssvc: z.record(z.string(), z.string()).nullable().describe("CISA's decision points, such as exploitation"),
  cwes: z.array(z.object({ id: z.string(), name: z.string() })),
  affected: z.array(Affected),
  // These two are optional because what an earlier release stored or serves has neither.
  packages: z
    .array(z.object({ ecosystem: z.string(), name: z.string(), range: z.string(), fixed: z.string().nullable() }))
    .optional()
    .describe("What OSV lists for this CVE in the mirrored ecosystems, with a row for each range"),
  packages_checked: z.boolean().optional().describe("False if no OSV mirror could be read: packages then says nothing"),
  references: z.array(z.object({ url: z.string(), tags: z.array(z.string()) })),
  epss: Epss.nullable().describe("Null means no score only if the source epss has answered"),
  kev: KevEntry.nullable().describe("Null means not listed only if the source kev has answered"),
  note: z.string().optional().describe("How a nickname or an advisory id was understood"),
  note_coded: Coded.optional(),
  sources: z.array(Source),
});
export type Cve = z.infer<typeof Cve>;

/** What NVD and the issuer say, which is what the mirror keeps of a record. */
export type CveFacts = Omit<Cve, "cwes" | "epss" | "kev" | "sources" | `packages${string}` | `note${string}`> & {
  cwes: string[];
};

export const ShortCve = Cve.pick({
  id: true,
  status: true,
  description: true,
  published: true,
  cvss: true,
  epss: true,
  kev: true,
}).extend({
  verdict: z.enum(["affected", "unknown"]).optional().describe("With a version: unknown where it cannot be compared"),
  affected: z.array(Affected).optional().describe("With a product: its ranges, or those that decided the verdict"),
  note: z.string().optional(),
  note_coded: Coded.optional(),
});
export type ShortCve = z.infer<typeof ShortCve>;
