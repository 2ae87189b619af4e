import { defineMessages } from "../core/message.ts";
import { formatBytes } from "../core/text.ts";

type Path = { path: string };

export const messages = defineMessages("inventory", {
  no_such_path: ({ path }: Path) => `There is no file or folder called ${path}.`,
  unreadable: ({ path, cause }: Path & { cause: string }) => `${path} cannot be read: ${cause}.`,
  too_large: ({ limit_bytes }: { limit_bytes: number }) => `it is larger than ${formatBytes(limit_bytes)}`,
  no_lockfile_in_folder: ({ path }: Path) =>
    `${path} holds no lockfile or SBOM that vigia reads, so nothing was audited.`,
  about_file: ({ path, reason }: Path & { reason: string }) => `${path}: ${reason}`,
  unsupported_format: () => "vigia does not read this format. Export a CycloneDX or SPDX file from it.",
  unknown_format: ({ path, formats }: Path & { formats: string[] }) =>
    `${path} is not a lockfile or SBOM that vigia reads. It reads: ${formats.join(", ")}.`,
  not_audited: ({ format }: { format: string }) => `It was read as ${format}, and not audited.`,
  nested_too_deeply: () => "It is nested too deeply.",
  merge_conflict: () => "It has an unresolved merge conflict.",
  binary_data: () => "It holds binary data.",
  not_utf8: () => "Its name or version has a character that is not UTF-8. Remove it, or save the file as UTF-8.",
  no_packages: () => "It lists no packages.",
  manifest_without_lockfile: ({ lockfiles }: { lockfiles: string[] }) =>
    `It has no lockfile (${lockfiles.join(", ")}), so its versions are unknown.`,
});
