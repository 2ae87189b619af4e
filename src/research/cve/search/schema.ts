import * as z from "zod";
import { Coded } from "../../../core/coded.ts";
import { Outcome } from "../../../core/outcome.ts";
import { listOf } from "../../../core/source.ts";
import { Upgrade } from "../../../core/upgrade.ts";
import { ShortCve } from "../schema.ts";

const Understood = z.union([
  z.object({ product: z.string(), version: z.string().nullable() }),
  z.object({ nickname: z.string() }),
]);
export type Understood = z.infer<typeof Understood>;

export const CveList = listOf(ShortCve).extend({
  offset: z.number(),
  outcome: Outcome.nullable().describe("Null for a list that judges no version, and is not empty"),
  understood: Understood.nullable().describe("What the question was taken to name. Null if it was searched as words"),
  ...Upgrade.shape,
  notes: z.array(z.string()).describe("What a reader needs to know about the list as a whole"),
  notes_coded: z.array(Coded).optional(),
});
export type CveList = z.infer<typeof CveList>;
