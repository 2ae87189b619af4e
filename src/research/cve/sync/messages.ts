import { defineMessages } from "../../../core/message.ts";
import { counted, formatBytes } from "../../../core/text.ts";

type Space = { needed_bytes: number; free_bytes: number };
type Files = { count: number; action: "read" | "download" };

const space = ({ needed_bytes, free_bytes }: Space): string =>
  `about ${formatBytes(needed_bytes)} of disk, and ${formatBytes(free_bytes)} is free`;
const files = ({ count, action }: Files): string => `NVD: ${counted(count, "file")} to ${action}`;

export const messages = defineMessages("cve_sync", {
  // Progress.
  downloading: ({ file }: { file: string }) => `Downloading ${file}`,
  reading_nvd: ({ name }: { name: string }) => `Reading NVD ${name}`,
  fetching_changes: () => "Fetching NVD's changes",
  loading_epss: () => "Loading EPSS",
  tidying_index: () => "Tidying the search index",

  // Notices.
  files_ahead: (values: Files) => `${files(values)}.`,
  sized_files_ahead: (values: Files & Space & { bytes: number }) =>
    `${files(values)} (${formatBytes(values.bytes)}). They need ${space(values)}.`,
  reading_again: ({ count }: { count: number }) =>
    `NVD: ${counted(count, "file")} to load once more, as an earlier release read their records differently.`,
  api_failed: ({ cause }: { cause: string | undefined }) =>
    `NVD's API failed, so its feed files are used alone. ${cause}`,
  epss_older: ({ date }: { date: string }) => `These scores, of ${date}, are older than those loaded.`,
  kev_older: ({ date }: { date: string }) => `This catalogue, of ${date}, is older than the one loaded.`,

  // Failures.
  disk_too_small: (values: Space & { folder: string }) =>
    `NVD needs ${space(values)} in ${values.folder}. Free some, or move VIGIA_HOME.`,
  file_absent: ({ file }: { file: string }) => `The source has no file ${file}.`,
  meta_absent: ({ file }: { file: string }) => `NVD has no ${file}.`,
  meta_without_file: ({ meta, file }: { meta: string; file: string }) => `There is a ${meta} but no ${file}.`,
  changes_cut_short: ({ received, total }: { received: number; total: number }) =>
    `NVD sent ${received} of ${total} changes and then no more.`,
  unreadable: ({ cause }: { cause: string }) => `Cannot be loaded: ${cause}. Fetch it again.`,

  // Why a file is unreadable.
  meta_incomplete: () => "its .meta file has no date and checksum",
  checksum_wrong: () => "its checksum is not the one in its .meta file",
  nvd_corrupt: () => "it is not an NVD feed, or is corrupt",
  nvd_cut_short: () => "it is cut short, or is not an NVD feed",
  epss_without_header: () => "it does not start with EPSS's two header lines",
  epss_bad_row: ({ row }: { row: number }) => `row ${row} is not a CVE id and two numbers from 0 to 1`,
  epss_empty: () => "it has no scores",
  kev_bad_id: ({ id }: { id: string }) => `it lists "${id}", which is not a CVE id`,
});
