import { defineMessages } from "../../core/message.ts";

export const messages = defineMessages("osv_mirror", {
  offline: () => "OSV was not contacted, because VIGIA_OFFLINE=1. Load it with --from.",
  not_mirrored: () => "Not mirrored. Run: vigia sync osv",
  out_of_date: () => "It is out of date. Run: vigia sync osv",
  incomplete: ({ cause }: { cause: string }) => `${cause}.`,
});
