import { defineMessages } from "../../../core/message.ts";
import { counted } from "../../../core/text.ts";

export const messages = defineMessages("cve_verdict", {
  not_compared: ({ count }: { count: number }) =>
    `No range holds this version, but ${counted(count, "record")} of this product could not be compared with it.`,
  read_records: () => "Read those records, or the vendor's advisories.",
});
