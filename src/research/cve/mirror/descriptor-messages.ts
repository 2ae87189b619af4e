import { defineMessages } from "../../../core/message.ts";

export const messages = defineMessages("cve_feeds", {
  offline: () => "VIGIA_OFFLINE=1, so the CVE sources were not contacted. Load a copy with: vigia sync --from DIR",
  some_offline: ({ feeds }: { feeds: string[] }) => `Offline, so not fetched: the feeds of ${feeds.join(", ")}.`,
});
