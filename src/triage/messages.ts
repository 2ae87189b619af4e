import { defineMessages } from "../core/message.ts";
import { counted, formatBytes, grouped } from "../core/text.ts";
import { FORMAT_NAMES, type Format } from "./formats.ts";

const TAKES =
  "Triage takes text with ids such as CVE-2021-44228 or GHSA-jfh8-c2jp-5v3q: a mail, a ticket, a table, or an export " +
  "of Nessus, OpenVAS, Qualys, Trivy, Grype or SARIF.";

export const messages = defineMessages("triage", {
  no_ids: ({ format, rows }: { format: Format; rows: number }) =>
    `The input was read as ${FORMAT_NAMES[format]}, and ${rows > 0 ? `no CVE or advisory id is in its ${counted(rows, "row")}` : "has no CVE or advisory id"}. ` +
    `Nothing was ranked, which is not an all-clear. ${TAKES}`,
  not_text: () => `The input is not text. Unpack an archive, and save a workbook as CSV or a PDF as text. ${TAKES}`,
  input_missing: () => `Give a file, or - for standard input. ${TAKES}`,
  no_such_file: ({ path }: { path: string }) =>
    `There is no file at ${path}. To give ids as text: echo ID | vigia triage -`,
  unreadable_file: ({ path, cause }: { path: string; cause: string }) => `${path} cannot be read: ${cause}`,
  json_or_format: ({ format }: { format: string }) => `Give --json or --format ${format}, not both.`,
  text_or_file: ({ field }: { field: string }) => `Give either text or ${field}.`,
  file_too_large: ({ max_bytes }: { max_bytes: number }) =>
    `The input may be at most ${formatBytes(max_bytes)}. Export fewer hosts, or leave out the descriptions.`,
  too_many_ids: ({ max_ids }: { max_ids: number }) =>
    `The input names over ${grouped(max_ids)} different ids. Split it into parts.`,
  too_many_pairs: ({ max_pairs }: { max_pairs: number }) =>
    `The input has over ${grouped(max_pairs)} pairs of an id and an asset. Export fewer hosts at a time.`,
  list_too_long: ({ max_chars }: { max_chars: number }) =>
    `With the assets of each id, the list would be over ${grouped(max_chars)} characters long. Export fewer hosts at a time.`,
  too_many_values: ({ max_values }: { max_values: number }) =>
    `The JSON has over ${grouped(max_values)} values. Split it into parts.`,
  damaged: ({ line, cause }: { line: number | undefined; cause: string }) =>
    `The input is cut short or damaged${line === undefined ? "" : ` at line ${grouped(line)}`}. ${cause} ` +
    "Nothing was ranked, because a part would look like the whole. Export it again.",
  quote_not_closed: () => "A quoted cell is never closed.",
  nested_too_deep: ({ max_depth }: { max_depth: number }) => `It is nested over ${max_depth} levels deep.`,
  attachment_damaged: ({ name, cause }: { name: string; cause: string }) => `In the attachment ${name}: ${cause}`,
  upload_cut: ({ name }: { name: string }) =>
    `${name} is too long to have been kept whole, so its list would be incomplete. Use the Triage page, or: vigia triage FILE`,

  rows_without_id: ({ count, rows }: { count: number; rows: number }) =>
    `${grouped(count)} of ${counted(rows, "row")} had no CVE or advisory id, and could not be ranked. See the input for those.`,
  only_mentioned: ({ count }: { count: number }) =>
    `Not ranked: ${counted(count, "CVE")} that the input only mentions, as in a description or a reference.`,
  set_aside: ({ count, statuses }: { count: number; statuses: string[] }) =>
    `Set aside: ${counted(count, "id")} on assets where the input says ${statuses.map((status) => `"${status}"`).join(" or ")}.`,
  ragged_rows: ({ count, line }: { count: number; line: number }) =>
    `The table may be cut short or damaged: ${counted(count, "row does", "rows do")} not match the header, from line ${grouped(line)}. ` +
    "Check those in the input.",
  fewer_than_declared: ({ declared, found }: { declared: number; found: number }) =>
    `The report is incomplete: it counts ${counted(declared, "result")} and holds ${grouped(found)}. Export all of it.`,
  scan_unfinished: ({ status }: { status: string }) => `The scan had not finished: its status is "${status}".`,
  scanner_remark: ({ hosts, remark }: { hosts: string; remark: string }) => `The report says of ${hosts}: "${remark}".`,
  scan_failed: () => "The report says that its scan failed, so findings may be missing.",
  quoted_report_damaged: ({ cause }: { cause: string }) =>
    `The report within the text is cut short or damaged. ${cause} Every id in it was taken, also those that it only mentions.`,
  mail_cut: () => "The mail is cut short: its last part never ends. Ids may be missing.",
  attachment_read: ({ name, format }: { name: string; format: Format }) =>
    `The attachment ${name} was read as ${FORMAT_NAMES[format]}.`,
  attachment_not_read: ({ name }: { name: string }) =>
    `The attachment ${name} was not read. If it lists ids, save it as text or CSV and triage that.`,
  nickname_read: ({ name, ids }: { name: string; ids: string[] }) => `${name} was read as ${ids.join(", ")}.`,
  hosts_from_prose: () => "Hosts were matched to ids by where they stand in the text. Check them against it.",
  hosts_untied: ({ count, hosts }: { count: number; hosts: string[] }) =>
    `The text names ${counted(count, "host")} away from any id: ${hosts.join(", ")}${count > hosts.length ? " and others" : ""}.`,
  unrated: ({ count, ids }: { count: number; ids: string[] }) =>
    `Last for want of any score, which says nothing of the risk: ${ids.join(", ")}${count > ids.length ? ` and ${grouped(count - ids.length)} more` : ""}. A sync may bring one.`,
  more_notes: () => "There were more notes than these.",
  order_unsure: ({ names }: { names: string[] }) =>
    `The order is unreliable without ${names.join(" and ")}: an exploited flaw may be anywhere in the list.`,

  malformed: () => "It is not a well-formed CVE id. Look for a slip in the input.",
  foreign_id: () => "It is not an id of CVE or of a database that OSV carries. Look it up with its issuer.",
  rejected: ({ explanation }: { explanation: string }) => `The CVE was rejected. ${explanation}`,
  withdrawn: ({ date, cves }: { date: string; cves: string[] }) =>
    `The advisory was withdrawn on ${date}.${cves.length > 0 ? ` See ${cves.join(", ")}.` : ""}`,
  fetch_timed_out: ({ seconds }: { seconds: number }) => `NVD did not answer within ${seconds} seconds.`,
  no_such_cve: () => "No source has a record of it. It may be reserved, or mistyped.",
  cve_not_mirrored: () => "It is not in the mirror. Run `vigia sync cve`, or look it up with `vigia cve ID`.",
  advisory_not_mirrored: () =>
    "It is not in the OSV mirror. Run `vigia sync osv`, or look it up with `vigia advisory ID`.",
  source_not_loaded: ({ name, mirror }: { name: string; mirror: string }) =>
    `The source ${name} is not loaded, so nothing is known of it. Run: vigia sync ${mirror}`,
});
