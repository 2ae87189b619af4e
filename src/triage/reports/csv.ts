import { type CsvRow, toCsv } from "../../core/csv.ts";
import type { Triage } from "../schema.ts";
import { answered, assetLister, describeFixes } from "../wording.ts";

const COLUMNS = [
  "status",
  "rank",
  "id",
  "aliases",
  "kev",
  "kev_due_date",
  "ransomware",
  "epss",
  "cvss",
  "severity",
  "fixes",
  "asset_count",
  "assets",
  "summary",
] as const;

type Row = CsvRow<(typeof COLUMNS)[number]>;

/** One row for each ranked item, then one for each id that is unknown or was set aside. */
export function triageCsv(triage: Triage): string {
  const list = assetLister(triage);
  const onAssets = (assets: string[]): Row => ({ asset_count: assets.length, assets: list(assets) });
  const notInKev = answered("kev", triage.sources) ? "no" : "unknown";
  const ranked = triage.data.map(
    (item, index): Row => ({
      status: item.malicious ? "malicious" : "ranked",
      rank: index + 1,
      id: item.id,
      aliases: item.aliases.join(" "),
      kev: item.kev ? "yes" : notInKev,
      kev_due_date: item.kev?.due_date,
      ransomware: item.kev?.ransomware,
      epss: item.epss?.score,
      cvss: item.cvss?.score,
      severity: item.severity,
      fixes: item.fixes.length > 0 ? describeFixes(item) : "",
      summary: item.summary,
      ...onAssets(item.assets),
    }),
  );
  const unknown = triage.unknown.map(
    ({ id, reason, epss, assets }): Row => ({
      status: "unknown",
      id,
      epss: epss?.score,
      summary: reason,
      ...onAssets(assets),
    }),
  );
  const setAside = triage.set_aside.map(
    ({ id, status, assets }): Row => ({ status: "set_aside", id, summary: status, ...onAssets(assets) }),
  );
  return toCsv(COLUMNS, [...ranked, ...unknown, ...setAside]);
}
