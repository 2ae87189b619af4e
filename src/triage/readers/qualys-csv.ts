import { excerpt } from "../../core/text.ts";
import { MAX_NAME_CHARS } from "../limits.ts";
import { messages } from "../messages.ts";
import { closedStatus } from "./fields.ts";
import { scannerIds, tableReader } from "./table.ts";

const HOSTNAME = ["dns", "hostname", "fqdn", "assetname", "netbios"];

/** A scan, host or PCI report. A false positive counts as one once it is approved, and not when it is requested. */
export const qualysCsv = tableReader(
  "qualys_csv",
  (has) => has("qid"),
  (cells, columns) => {
    const host = cells.first("ip", "ipaddress", "assetipv4", "host", ...HOSTNAME);
    // A report ends with short rows for the hosts that have no findings, such as those that were not scanned.
    const remark = cells.first("qid") ? undefined : cells.first("ipstatus");
    if (host && remark && !remark.startsWith("host scanned"))
      return messages.scanner_remark({ hosts: excerpt(host, MAX_NAME_CHARS), remark: excerpt(remark, MAX_NAME_CHARS) });
    const isFalsePositive = cells.first("falsepositivestatus") === "Approved";
    return {
      ids: scannerIds(cells, columns),
      assets: [host],
      hostname: cells.first(...HOSTNAME)?.replace("No registered hostname", ""),
      closedAs: isFalsePositive ? "False Positive" : closedStatus(cells.first("vulnstatus", "status")),
    };
  },
);
