import * as z from "zod";
import { Coded } from "../core/coded.ts";

export const SyncState = z.object({
  enabled: z.boolean().describe("False under --no-sync, and offline with nowhere to load from"),
  running: z
    .object({
      mirror: z.string(),
      label: z.string(),
      label_coded: Coded.optional(),
      done: z.number(),
      total: z.number().nullable(),
    })
    .nullable(),
  next_at: z.string().nullable(),
  failures: z.array(z.string()).describe("Of the last run"),
  failures_coded: z.array(Coded).optional(),
});
export type SyncState = z.infer<typeof SyncState>;
