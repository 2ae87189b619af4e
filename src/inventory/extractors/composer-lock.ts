import * as z from "zod";
import { readJson } from "../../core/data-file.ts";
import { type Extractor, entryOf } from "./extractor.ts";
import { whyLocal } from "./local-path.ts";

const Packages = z.array(
  z.object({
    name: z.string(),
    version: z.string(),
    dist: z.object({ type: z.string().optional(), url: z.string().nullish() }).nullish(),
  }),
);
const Lock = z.object({ packages: Packages, "packages-dev": Packages.nullish() });

export const composerLock: Extractor = {
  format: "composer.lock",
  fileName: /^composer\.lock$/i,
  content: /"packages-dev"\s*:/,

  extract(text) {
    const lock = readJson(text, Lock);
    return [...lock.packages, ...(lock["packages-dev"] ?? [])].map(({ name, version, dist }) =>
      entryOf("Packagist", {
        name,
        version,
        reason: dist?.type === "path" ? whyLocal(dist.url ?? "") : undefined,
        at: `"name": "${name}"`,
      }),
    );
  },
};
