import { defineMessages } from "../../core/message.ts";

const REMEDY = 'Run "vigia login URL" again, or "vigia logout".';

export const messages = defineMessages("login", {
  key_missing: () => "VIGIA_URL is set but VIGIA_API_KEY is not. Set it to a key of that server, or run: vigia login",
  file_damaged: ({ path }: { path: string }) => `${path} is damaged. ${REMEDY}`,
  file_newer: ({ path }: { path: string }) => `${path} is for a newer release. ${REMEDY}`,
});
