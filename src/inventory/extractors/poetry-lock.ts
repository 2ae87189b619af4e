import * as z from "zod";
import { readToml } from "../../core/data-file.ts";
import type { Message } from "../../core/message.ts";
import { type Extractor, entryOf } from "./extractor.ts";
import { whyLocal } from "./local-path.ts";
import { messages } from "./messages.ts";

const Source = z.object({ type: z.string().optional(), url: z.string().optional() });
const Lock = z.object({
  package: z.array(z.object({ name: z.string(), version: z.string(), source: Source.optional() })),
});

export const poetryLock: Extractor = {
  format: "poetry.lock",
  fileName: /^poetry\.lock$/i,
  content: /^python-versions = "/m,

  extract: (text) =>
    readToml(text, Lock).package.map(({ name, version, source }) =>
      entryOf("PyPI", { name, version, reason: whyNotReleased(source), at: `\nname = "${name}"` }),
    ),
};

/** "legacy" is any index but PyPI. A kind of source that is not known is never taken for an index. */
function whyNotReleased({ type = "", url = "" }: z.infer<typeof Source> = {}): Message | undefined {
  if (/^(|legacy|pypi)$/i.test(type)) return undefined;
  if (type === "directory") return whyLocal(url);
  if (type === "file") return messages.from_local_path();
  return type === "git" ? messages.from_git() : messages.from_url();
}
