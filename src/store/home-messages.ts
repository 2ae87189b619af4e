import { defineMessages } from "../core/message.ts";
import { formatBytes } from "../core/text.ts";

export const messages = defineMessages("home", {
  title: () => "Data folder",
  unusable: ({ cause }: { cause: string }) => `The data folder cannot be used (${cause}).`,
  choose_another: () => "Set VIGIA_HOME to a folder that you can write.",
  space: ({ path, free_bytes }: { path: string; free_bytes: number }) => `${path}, ${formatBytes(free_bytes)} free.`,
  free_space: () => "Free some space, or move VIGIA_HOME.",
});
