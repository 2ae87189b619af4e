/** Made-up feeds and files that fill as many fields of an answer as they can. */
import { SAMPLE_FEEDS, writeFeeds } from "../fakes/cve-feeds.ts";
import { KB_FILES, kbFeeds } from "../fakes/kb-feeds.ts";
import { affects, CRITICAL, MEDIUM, osvRecord, writeOsv } from "../fakes/osv.ts";

export const ADVISORIES = {
  PyPI: [
    osvRecord("DEMO-1", affects("PyPI", "demo", "0 <2.0"), {
      ...CRITICAL,
      aliases: ["CVE-2024-1001"],
      references: [{ type: "WEB", url: "https://acme.example/demo" }],
    }),
    osvRecord("DEMO-2", affects("PyPI", "stuck", "0"), MEDIUM),
    osvRecord("DEMO-3", affects("PyPI", "stuck", "0 <1.5")),
    osvRecord("DEMO-4", affects("PyPI", "accepted", "0 <=3.0")),
    osvRecord("DEMO-5", affects("PyPI", "odd", "0 <not-a-version")),
  ],
};

/** A folder for `vigia sync --from`. */
export async function writeAllFeeds(cves = SAMPLE_FEEDS, advisories: object = ADVISORIES, documents = KB_FILES) {
  return kbFeeds(documents, await writeOsv({ ...advisories }, writeFeeds(cves)));
}

export const REQUIREMENTS = "demo==1.0\nstuck==1.0\naccepted==1.0\nodd==1.0\nloose>=1\n";
export const RUNBOOK = "# Quince incident\n\nRotate the quince keys first.\n";
