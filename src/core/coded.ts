import * as z from "zod";

/** The schema of a `_coded` field. It is optional wherever it stands, because earlier releases stored and sent none. */
export const Coded = z
  .object({ code: z.string(), values: z.record(z.string(), z.unknown()) })
  .describe("The code and values of the text beside it");
