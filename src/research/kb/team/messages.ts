import { defineMessages } from "../../../core/message.ts";
import { formatBytes } from "../../../core/text.ts";

export const messages = defineMessages("kb_team", {
  not_a_folder: ({ folder }: { folder: string }) =>
    `${folder} is not a folder. Name the folder that holds the Markdown files.`,
  bad_url: () => "--url must start with http:// or https://.",
  bad_name: () => "A source's name needs 1 to 60 Latin letters or digits. Give one with --source.",
  name_reserved: ({ name }: { name: string }) => `${name} is one of vigia's own sources. Yours need another name.`,
  unknown_source: ({ name, added }: { name: string; added: string[] }) =>
    `No source "${name}" was added. Those added are: ${added.join(", ") || "none"}.`,
  unreadable: ({ path, cause }: { path: string; cause: string }) => `${path} cannot be read: ${cause}`,
  folder_too_large: ({ folder, limit_bytes }: { folder: string; limit_bytes: number }) =>
    `${folder} holds over ${formatBytes(limit_bytes)} of Markdown. Add its folders as separate sources.`,
  no_markdown: ({ folder, skipped }: { folder: string; skipped: string[] }) =>
    [`${folder} holds no Markdown (.md) file that can be read, so nothing was changed.`, ...skipped].join(" "),
  newer_format: () => "it was written by a newer release of vigia",
  newer_not_replaced: ({ file }: { file: string }) =>
    `${file} was written by a newer release, so it was not replaced. Upgrade vigia, or choose another name.`,

  // Why a file was skipped.
  file_skipped: ({ path, cause }: { path: string; cause: string }) => `${path}: ${cause}.`,
  file_empty: () => "it has no text",
  file_not_text: () => "it is not text",
  file_too_large: ({ limit_bytes }: { limit_bytes: number }) => `it is over ${formatBytes(limit_bytes)}`,
  file_is_link: () => "links are not followed",
});
