import type { Message } from "../../../core/message.ts";
import type { CveList } from "./schema.ts";

/** What one way of searching gives. The rest of a list is the same for all of them. */
export type Found = Pick<CveList, "data" | "total"> &
  Partial<Pick<CveList, "outcome" | "understood" | "upgrade_to" | "upgrade_leaves">> & { notes: Message[] };
