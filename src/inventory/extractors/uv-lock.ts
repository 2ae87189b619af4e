import * as z from "zod";
import { readToml } from "../../core/data-file.ts";
import type { Message } from "../../core/message.ts";
import { type Extractor, entryOf } from "./extractor.ts";
import { whyLocal } from "./local-path.ts";
import { messages } from "./messages.ts";

const Lock = z.object({
  package: z.array(
    z.object({ name: z.string(), version: z.string().optional(), source: z.record(z.string(), z.unknown()) }),
  ),
});

export const uvLock: Extractor = {
  format: "uv.lock",
  fileName: /^uv\.lock$/i,
  content: /^source = \{ ?(registry|virtual|editable) = /m,

  extract: (text) =>
    readToml(text, Lock)
      .package.filter(({ source }) => (source.virtual ?? source.editable) !== ".")
      .map(({ name, version, source }) =>
        entryOf("PyPI", { name, version, reason: whyNotReleased(source), at: `\nname = "${name}"` }),
      ),
};

function whyNotReleased(source: Record<string, unknown>): Message | undefined {
  if ("registry" in source) return undefined;
  const folder = source.editable ?? source.virtual ?? source.directory;
  if (typeof folder === "string") return whyLocal(folder);
  return "git" in source ? messages.from_git() : "url" in source ? messages.from_url() : messages.from_local_path();
}
