import { defineMessages } from "../core/message.ts";

export const messages = defineMessages("mirrors", {
  title: ({ source }: { source: string }) => `${source.toUpperCase()} mirror`,
  sync_command: ({ mirror }: { mirror: string }) => `vigia sync ${mirror}`,
  never_loaded: () => "Never loaded.",
  fetched: ({ age, parts }: { age: string; parts: readonly string[] }) =>
    `Fetched ${age}${parts.length > 0 ? `: ${parts.join(", ")}` : ""}.`,
  data_of: ({ date }: { date: string }) => `Its data is of ${date}.`,
  out_of_date: () => "It is out of date.",
  starting: () => "Starting",
  step_failed: ({ source, item, cause }: { source: string; item: string; cause: string }) =>
    `${source} ${item}: ${cause}`,
  sync_failed: ({ mirror, cause }: { mirror: string; cause: string }) => `${mirror}: ${cause}`,
  from_not_a_folder: ({ from }: { from: string }) =>
    `${from} is not a folder. --from takes a folder or URL laid out as --download-to writes it.`,
  no_first_copy: () => "No source that could be reached has a first copy. Load one with: vigia sync --from DIR",
  nothing_to_load: ({ from, folders }: { from: string; folders: string[] }) =>
    `There is nothing to load in ${from}. --download-to writes the folders that are looked for: ${folders.join(", ")}.`,
  download_folder_unusable: ({ cause }: { cause: string }) =>
    `--download-to needs a folder that can be written to. ${cause}`,
});
