import * as z from "zod";
import { entryOf, REASONS, type Reader } from "./reader.ts";
import { readJson } from "./syntax.ts";

const field = z.string().optional();
const Locked = z.object({ version: field, git: field, path: field, file: field });
const Category = z.record(z.string(), Locked);

/** Beside "default" and "develop", a project may have categories of its own. */
const Lock = z.object({ _meta: z.unknown().optional(), default: Category }).catchall(Category);

export const pipfileLock: Reader = {
  format: "Pipfile.lock",
  fileName: /^Pipfile\.lock$/i,
  content: /"pipfile-spec"\s*:/,

  read(text) {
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

function whyNotReleased({ git, path, file }: z.infer<typeof Locked>): string | undefined {
  if (git) return REASONS.git;
  if (file?.startsWith("http")) return REASONS.url;
  return path || file ? REASONS.local : undefined;
}
