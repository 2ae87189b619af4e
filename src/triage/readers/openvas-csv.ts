import { closedStatus, ID_FIELD } from "./fields.ts";
import { tableReader } from "./table.ts";

/** Greenbone's "CSV Results". Its CVE scanner leaves the column of CVEs empty, and gives one as the test's id. */
export const openvasCsv = tableReader(
  "openvas_csv",
  (has) => has("nvtname") || has("nvtoid"),
  (cells) => ({
    ids: cells.idsUnder((column) => ID_FIELD.test(column) || column === "nvtoid"),
    assets: [cells.first("ip", "host", "hostname")],
    hostname: cells.first("hostname"),
    closedAs: closedStatus(cells.first("severity")),
  }),
);
