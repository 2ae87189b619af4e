import * as z from "zod";
import { entryOf, REASONS, type Reader } from "./reader.ts";
import { readToml } from "./syntax.ts";

const Lock = z.object({
  package: z.array(
    z.object({ name: z.string(), version: z.string(), source: z.object({ type: z.string().optional() }).optional() }),
  ),
});

export const poetryLock: Reader = {
  format: "poetry.lock",
  fileName: /^poetry\.lock$/i,
  content: /^python-versions = "/m,

  read: (text) =>
    readToml(text, Lock).package.map(({ name, version, source }) =>
      entryOf("PyPI", { name, version, reason: whyNotReleased(source?.type), at: `\nname = "${name}"` }),
    ),
};

/** "legacy" is any index but PyPI. A kind of source that is not known is never taken for an index. */
function whyNotReleased(type = ""): string | undefined {
  if (/^(|legacy|pypi)$/i.test(type)) return undefined;
  if (type === "directory" || type === "file") return REASONS.local;
  return type === "git" ? REASONS.git : REASONS.url;
}
