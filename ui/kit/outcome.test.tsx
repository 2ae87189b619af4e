import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { CveResults } from "../cve/results.tsx";
import { PackageAdvisories } from "../packages/advisories.tsx";
import { AuditReport } from "../packages/audit.tsx";
import { OutcomeNotice } from "./outcome.tsx";

const UI = join(import.meta.dirname, "..");

function filesWith(pattern: RegExp): string[] {
  return readdirSync(UI, { recursive: true })
    .filter((file) => /(?<!\.test)\.(tsx?|css)$/.test(file) && pattern.test(readFileSync(join(UI, file), "utf8")))
    .sort();
}

it("keeps green and the tick for the outcome, but for a copy button's brief answer to a click", () => {
  expect(filesWith(/var\(--green/)).toEqual(["styles/outcome.css"]);
  expect(filesWith(/[✓✔✅]|Check[^}]*\} from "lucide-react"/)).toEqual(["kit/buttons.tsx", "kit/outcome.tsx"]);
});

const sources = (name) => [{ name, status: "ok", fetched_at: "2026-08-21T10:00:00Z" }];
const list = { data: [], total: 0, notes: [] };
const asked = { ecosystem: "npm", name: "django", version: "3.2.0" };
const audit = { packages_checked: 3, findings: [], not_checked: [], ignored: [], files: [], notes: [] };

it.each([
  ["a CVE search", CveResults, { ...list, offset: 0, sources: sources("nvd") }, "not an all-clear"],
  [
    "a package",
    PackageAdvisories,
    { ...list, package: asked, undecided: [], undecided_total: 0, sources: sources("osv") },
    "gives no verdict",
  ],
  ["an audit", AuditReport, { ...audit, sources: sources("osv") }, "without a verdict"],
])("shows an empty result for %s as not affected only if its outcome says so", (_, View, stored, caution) => {
  const withoutOutcome = renderToStaticMarkup(<View result={stored} />);
  expect(withoutOutcome).toContain(caution);
  expect(withoutOutcome).not.toMatch(/data-outcome|lucide-[\w-]*check/);

  const shown = (outcome) => renderToStaticMarkup(<View result={{ ...stored, outcome }} />);
  expect(shown({ is: "not_affected", reason: null, next: null })).toMatch(/lucide-circle-check.*Not affected/);
  const unknown = shown({ is: "unknown", reason: "It is a series.", next: "Give the version." });
  expect(unknown).toMatch(/Unknown.*It is a series\..*Give the version\./);
  expect(unknown).not.toMatch(/lucide-[\w-]*check/);
});

it("dates an all-clear by its stale ranges, and not by a stale KEV", () => {
  const stale = (name, as_of) => ({ ...sources(name)[0], status: "stale", as_of });
  const shown = (from) => renderToStaticMarkup(<OutcomeNotice outcome={{ is: "not_affected" }} sources={from} />);
  expect(shown([stale("osv", "2024-10-01T08:00:00Z"), stale("kev", "2020-01-01")])).toContain("knew on 2024-10-01");
  expect(shown([...sources("osv"), stale("kev", "2020-01-01")])).not.toContain("knew on");
});
