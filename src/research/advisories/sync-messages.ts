import { defineMessages } from "../../core/message.ts";

export const messages = defineMessages("osv_sync", {
  older_export: ({ export_date, mirror_date }: { export_date: string; mirror_date: string }) =>
    `This export (${export_date}) is older than the mirror (${mirror_date}), so the newer data was kept and nothing was dropped.`,
});
