import * as z from "zod";
import { entryOf, REASONS, type Reader } from "./reader.ts";
import { readToml } from "./syntax.ts";

const Lock = z.object({
  package: z.array(
    z.object({ name: z.string(), version: z.string().optional(), source: z.record(z.string(), z.unknown()) }),
  ),
});

export const uvLock: Reader = {
  format: "uv.lock",
  fileName: /^uv\.lock$/i,
  content: /^source = \{ ?(registry|virtual|editable) = /m,

  read: (text) =>
    readToml(text, Lock)
      .package.filter(({ source }) => (source.virtual ?? source.editable) !== ".")
      .map(({ name, version, source }) =>
        entryOf("PyPI", { name, version, reason: whyNotReleased(source), at: `\nname = "${name}"` }),
      ),
};

function whyNotReleased(source: Record<string, unknown>): string | undefined {
  if ("registry" in source) return undefined;
  return "git" in source ? REASONS.git : "url" in source ? REASONS.url : REASONS.local;
}
