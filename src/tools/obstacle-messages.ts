import { defineMessages } from "../core/message.ts";

const sentence = (text: string): string => (text.endsWith(".") ? text : `${text}.`);

export const messages = defineMessages("obstacle", {
  cannot_work: ({ cause }: { cause: string }) => `UNAVAILABLE on this installation: ${cause}`,
  check_failed: ({ cause, remedy }: { cause: string; remedy: string | undefined }) =>
    sentence(cause) + (remedy ? ` For the operator: ${sentence(remedy)}` : ""),
  reader_offline: () => "it is offline. For the operator: Unset VIGIA_OFFLINE, or offline in config.toml.",
  offline_and_empty: ({ mirror }: { mirror: string }) =>
    `it is offline, and its ${mirror.toUpperCase()} mirror is empty. For the operator: Run "vigia sync ${mirror} --from DIR".`,
});
