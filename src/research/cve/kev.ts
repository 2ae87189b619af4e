import * as z from "zod";
import { customIssue, describeIssues } from "../../core/input.ts";
import { Failure, unavailable } from "../../core/problem.ts";
import { messages } from "./messages.ts";
import { realCwes } from "./record/facts.ts";
import type { KevEntry } from "./schema.ts";
import { Unreadable } from "./unreadable.ts";

export const KEV_FILE = "known_exploited_vulnerabilities.json";

const KEV_ON_GITHUB = "https://raw.githubusercontent.com/cisagov/kev-data/develop";

export interface KevCatalogue {
  released: string;
  entries: Map<string, KevEntry>;
}

const Text = z.string().trim();
/** Dates are filtered and sorted as text, so no other form will do. */
const Day = Text.regex(/^(\d{4}-\d\d-\d\d.*)?$/);

const KevFile = z.object({
  dateReleased: z.string().default(""),
  count: z.number(),
  vulnerabilities: z.array(
    z.object({
      cveID: Text,
      vendorProject: Text.default(""),
      product: Text.default(""),
      vulnerabilityName: Text.default(""),
      dateAdded: Day,
      dueDate: Day.default(""),
      requiredAction: Text.default(""),
      // No answer depends on these three, so one of another shape does not cost the catalogue.
      shortDescription: Text.catch(""),
      notes: Text.catch(""),
      cwes: z.array(Text).catch([]),
      knownRansomwareCampaignUse: Text.default("Unknown"),
    }),
  ),
});

/** Throws unless the catalogue is whole: an entry that went missing would read as "not in KEV". */
export function parseKev(json: unknown): KevCatalogue {
  const parsed = KevFile.safeParse(json);
  if (!parsed.success)
    throw new Unreadable(messages.not_kev_catalogue({ cause: describeIssues(withDateAdvice(parsed.error), json) }));
  const { dateReleased, count, vulnerabilities } = parsed.data;
  if (count !== vulnerabilities.length)
    throw new Unreadable(messages.kev_count_wrong({ declared: count, found: vulnerabilities.length }));
  const entries = vulnerabilities.map((entry): [string, KevEntry] => [
    entry.cveID.toUpperCase(),
    {
      date_added: entry.dateAdded,
      due_date: entry.dueDate,
      ransomware: entry.knownRansomwareCampaignUse.toLowerCase() === "known" ? "known" : "unknown",
      name: entry.vulnerabilityName,
      vendor: entry.vendorProject,
      product: entry.product,
      required_action: entry.requiredAction,
      description: entry.shortDescription,
      notes: entry.notes,
      cwes: realCwes(entry.cwes),
    },
  ]);
  return { released: dateReleased, entries: new Map(entries) };
}

/** Only the dates have a format, and its pattern would tell the reader little. */
function withDateAdvice({ issues }: z.ZodError): z.ZodError {
  return new z.ZodError(
    issues.map((issue) => {
      if (issue.code !== "invalid_format") return issue;
      const advice = messages.kev_date_form({ field: issue.path.join(".") });
      return { code: "custom", path: issue.path, ...customIssue(advice) };
    }),
  );
}

/** Throws a failure to fetch the catalogue, with the way out if it was a refusal. */
export function explainKevRefusal(error: unknown): never {
  if (!(error instanceof Failure) || error.rule !== "upstream_error") throw error;
  throw unavailable(messages.kev_refused({ cause: error.explanation, url: KEV_ON_GITHUB }), {
    rule: error.rule,
    cause: error,
  });
}
