import { defineMessages } from "./message.ts";

export const messages = defineMessages("core", {
  cancelled: () => "Cancelled before it finished.",
  disk_full: () => "The disk is full. Free some space and try again.",
  own_bug: ({ cause }: { cause: string }) => `vigia hit a bug of its own: ${cause}`,
});
