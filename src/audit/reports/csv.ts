import { type CsvRow, toCsv } from "../../core/csv.ts";
import { hasAnswered } from "../../core/source.ts";
import type { Advisory } from "../../research/advisories/schema.ts";
import type { Audit } from "../schema.ts";
import { describeLocation } from "../wording.ts";

const COLUMNS = [
  "status",
  "ecosystem",
  "package",
  "version",
  "advisory",
  "aliases",
  "severity",
  "cvss",
  "epss",
  "kev",
  "fixed",
  "safe_version",
  "summary",
  "location",
  "url",
] as const;

type Row = CsvRow<(typeof COLUMNS)[number]>;

/** One row for each advisory of each package, and one for each thing that was ignored or not checked. */
export function auditCsv(audit: Audit): string {
  const affected = audit.findings.flatMap(({ ecosystem, name, version, safe_version, locations, advisories }) =>
    advisories.map(
      (advisory): Row => ({
        status: advisory.malicious ? "malicious" : "affected",
        ecosystem,
        package: name,
        version,
        safe_version,
        advisory: advisory.id,
        aliases: advisory.aliases.join(" "),
        severity: advisory.severity,
        cvss: advisory.scores[0]?.score,
        epss: advisory.epss?.score,
        kev: kevCell(advisory, audit),
        fixed: advisory.fixed.join(" "),
        summary: advisory.summary,
        location: locations.map(describeLocation).join(" "),
        url: advisory.url,
      }),
    ),
  );
  const ignored = audit.ignored.map(
    ({ id, ecosystem, name, version, reason, expires }): Row => ({
      status: "ignored",
      ecosystem,
      package: name,
      version,
      advisory: id,
      summary: `${reason} (until ${expires})`,
    }),
  );
  const notChecked = audit.not_checked.map(
    ({ name, reason, location }): Row => ({
      status: "not_checked",
      package: name,
      summary: reason,
      location: location && describeLocation(location),
    }),
  );
  return toCsv(COLUMNS, [...affected, ...ignored, ...notChecked]);
}

function kevCell({ kev }: Advisory, { sources }: Audit): string {
  if (kev) return "yes";
  return hasAnswered(sources.find(({ name }) => name === "kev")) ? "no" : "unknown";
}
