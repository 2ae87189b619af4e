import * as z from "zod";
import { readJson } from "../../core/data-file.ts";
import type { Message } from "../../core/message.ts";
import { type Extractor, entryOf } from "./extractor.ts";
import { whyLocal } from "./local-path.ts";
import { messages } from "./messages.ts";

const field = z.string().optional();
const Locked = z.object({ version: field, git: field, path: field, file: field });
const Category = z.record(z.string(), Locked);

/** Beside "default" and "develop", a project may have categories of its own. */
const Lock = z.object({ _meta: z.unknown().optional(), default: Category }).catchall(Category);

export const pipfileLock: Extractor = {
  format: "Pipfile.lock",
  fileName: /^Pipfile\.lock$/i,
  content: /"pipfile-spec"\s*:/,

  extract(text) {
    const { _meta, ...categories } = readJson(text, Lock);
    return Object.values(categories)
      .flatMap((category) => Object.entries(category))
      .map(([name, locked]) =>
        entryOf("PyPI", {
          name,
          version: locked.version?.replace(/^===?/, ""),
          reason: whyNotReleased(locked),
          at: `"${name}": {`,
        }),
      );
  },
};

function whyNotReleased({ git, path, file }: z.infer<typeof Locked>): Message | undefined {
  if (git) return messages.from_git();
  if (file?.startsWith("http")) return messages.from_url();
  const local = path || file;
  return local ? whyLocal(local) : undefined;
}
