import { defineMessages } from "../../core/message.ts";

export const messages = defineMessages("backup", {
  file_exists: ({ path }: { path: string }) => `${path} exists already. Name a new file, or a folder.`,
  no_folder: ({ path }: { path: string }) => `There is no folder ${path}. Make it first.`,
  no_file: ({ path }: { path: string }) => `There is no file ${path}.`,
  file_error: ({ cause }: { cause: string }) => `A file could not be read or written: ${cause}`,
  damaged: ({ path, cause }: { path: string; cause: string }) =>
    `${path} is damaged, or was not made by vigia backup (${cause}). Nothing was changed.`,
  unexpected_entry: ({ name }: { name: string }) => `it should not hold "${name}" as it does`,
  cut_short: () => "it is cut short",
  newer_format: ({ release }: { release: string }) =>
    `This backup was made by a newer release (${release}). Upgrade vigia to restore it.`,
  not_empty: ({ in_use }: { in_use: string[] }) =>
    `This installation already has data (${in_use.join(", ")}), and nothing was changed. To put the backup in its place, add --replace, which backs it up first.`,
});
