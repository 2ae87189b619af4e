import { defineMessages } from "../../core/message.ts";
import { counted } from "../../core/text.ts";

export const messages = defineMessages("kb_mirror", {
  title: () => "Knowledge base",
  offline: () => "GitHub was not contacted, because VIGIA_OFFLINE=1. To load copies, use --from.",
  holds: ({ documents, sources }: { documents: number; sources: number }) =>
    `${counted(documents, "document")} from ${counted(sources, "source")}`,
  not_loaded: ({ names }: { names: string }) => `not loaded: ${names}`,
  stale: ({ names }: { names: string }) => `${names}: stale`,
  troubled: ({ names, cause }: { names: string; cause: string }) => `${names}: ${cause}`,
});
