import { defineMessages } from "../core/message.ts";

export const messages = defineMessages("tools", {
  darkweb_indexes: () => "Dark-web indexes",
  try_again: ({ limit, seconds }: { limit: string; seconds: number }) => `${limit} Try again in ${seconds} s.`,
});
