import * as z from "zod";
import { entryOf, REASONS, type Reader } from "./reader.ts";
import { readToml } from "./syntax.ts";

const Lock = z.object({
  package: z.array(
    z.object({ name: z.string(), version: z.string(), source: z.object({ type: z.string().optional() }).optional() }),
  ),
});

const REASON_OF_SOURCE = new Map<string | undefined, string>([
  ["git", REASONS.git],
  ["directory", REASONS.local],
  ["file", REASONS.local],
  ["url", REASONS.url],
]);

export const poetryLock: Reader = {
  format: "poetry.lock",
  fileName: /^poetry\.lock$/i,
  content: /^python-versions = "/m,

  read: (text) =>
    readToml(text, Lock).package.map(({ name, version, source }) =>
      entryOf("PyPI", { name, version, reason: REASON_OF_SOURCE.get(source?.type), at: `\nname = "${name}"` }),
    ),
};
