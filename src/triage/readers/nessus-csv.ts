import { closedStatus } from "./fields.ts";
import { scannerIds, tableReader } from "./table.ts";

const HOST = ["host", "ipaddress", "assetdisplayipv4address", "assetipv4addresses"];
const HOSTNAME = ["fqdn", "dnsname", "assethostname", "assetname", "assetdisplayfqdn", "netbiosname"];

/** Nessus, Security Center and Tenable Vulnerability Management each have their own names for the columns. */
export const nessusCsv = tableReader(
  "nessus_csv",
  (has) => has("pluginid") || (has("plugin") && has("pluginname")) || has("definitioncve") || has("definitionid"),
  (cells, columns) => ({
    ids: scannerIds(cells, columns),
    assets: [cells.first(...HOST, ...HOSTNAME)],
    hostname: cells.first(...HOSTNAME),
    closedAs:
      closedStatus(cells.first("vulnerabilitystate", "state", "status")) ??
      closedStatus(cells.first("severitymodificationtype")),
  }),
);
