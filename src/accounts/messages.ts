import { defineMessages } from "../core/message.ts";
import { counted } from "../core/text.ts";
import { formatDollars } from "./money.ts";

export const messages = defineMessages("accounts", {
  unknown_user: ({ name }: { name: string }) => `There is no user called "${name}". See them with: vigia users`,
  invalid_user_name: () =>
    "A user name has up to 80 letters, digits, spaces and . _ @ + -, and starts with a letter or digit.",
  user_disabled: () => "This user has been disabled. Ask the operator.",
  unknown_key: () => "There is no key with that id. See them with: vigia keys list",
  invalid_key_name: ({ max_chars }: { max_chars: number }) =>
    `A key needs a name of 1 to ${max_chars} printable characters, such as "laptop".`,
  invalid_month: () => "month must be a year and a month, such as 2026-09.",
  usage_of_another: () => "Only the operator can see another user's usage.",
  budget_spent: ({ dollars, month, renews_on }: { dollars: number; month: string; renews_on: string }) =>
    `Your budget of ${formatDollars(dollars)} for ${month} is spent. It renews on ${renews_on}; the operator can raise it with: vigia users set NAME --budget DOLLARS`,
  request_rate: ({ limit, seconds }: { limit: number; seconds: number }) =>
    `You may make ${counted(limit, "request")} to models a minute. Try again in ${seconds}s.`,
});
