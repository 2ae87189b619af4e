import { defineMessages } from "../core/message.ts";

export const messages = defineMessages("tools", {
  try_again: ({ limit, seconds }: { limit: string; seconds: number }) => `${limit} Try again in ${seconds} s.`,
});
