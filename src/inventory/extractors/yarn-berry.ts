import * as z from "zod";
import { readYamlDocuments } from "../../core/data-file.ts";
import { type Extractor, entryOf } from "./extractor.ts";
import { splitSpecifier, whyNotReleased } from "./npm-specifier.ts";

const Resolved = z.object({ version: z.string(), resolution: z.string() });
const Lock = z.object({ __metadata: z.unknown() }).catchall(Resolved);

export const yarnBerry: Extractor = {
  format: "yarn.lock (berry)",
  fileName: /^yarn\.lock$/i,
  content: /^"?__metadata"?:/m,

  extract: (text) =>
    readYamlDocuments(text, Lock)
      .flatMap(({ __metadata, ...packages }) => Object.values(packages))
      .flatMap(({ version, resolution }) => {
        // The resolution has the true name of an alias. A patched package counts as the release that was patched.
        const [name, source] = splitSpecifier(resolution);
        if (source === "workspace:.") return [];
        const isPatch = source.startsWith("patch:");
        const origin = isPatch ? splitSpecifier(source.slice("patch:".length))[1].replace(/%3A/gi, ":") : source;
        return entryOf("npm", { name, version, reason: whyNotReleased(origin), at: resolution });
      }),
};
