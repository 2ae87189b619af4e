import * as z from "zod";
import { entryOf, REASONS, type Reader } from "./reader.ts";
import { readJson } from "./syntax.ts";

const Packages = z.array(
  z.object({ name: z.string(), version: z.string(), dist: z.object({ type: z.string().optional() }).nullish() }),
);
const Lock = z.object({ packages: Packages, "packages-dev": Packages.nullish() });

export const composerLock: Reader = {
  format: "composer.lock",
  fileName: /^composer\.lock$/i,
  content: /"packages-dev"\s*:/,

  read(text) {
    const lock = readJson(text, Lock);
    return [...lock.packages, ...(lock["packages-dev"] ?? [])].map(({ name, version, dist }) =>
      entryOf("Packagist", {
        name,
        version,
        reason: dist?.type === "path" ? REASONS.local : undefined,
        at: `"name": "${name}"`,
      }),
    );
  },
};
