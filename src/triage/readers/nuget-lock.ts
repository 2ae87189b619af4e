import * as z from "zod";
import { entryOf, REASONS, type Reader } from "./reader.ts";
import { readJson } from "./syntax.ts";

const Framework = z.record(z.string(), z.object({ type: z.string().optional(), resolved: z.string().optional() }));
const Lock = z.object({ dependencies: z.record(z.string(), Framework) });

export const nugetLock: Reader = {
  format: "packages.lock.json",
  fileName: /^packages(\..+)?\.lock\.json$/i,
  content: /"type"\s*:\s*"(Direct|(Central)?Transitive)"/,

  read: (text) =>
    Object.values(readJson(text, Lock).dependencies)
      .flatMap((framework) => Object.entries(framework))
      .map(([name, { type, resolved }]) =>
        entryOf("NuGet", {
          name,
          version: resolved,
          reason: type === "Project" ? REASONS.local : undefined,
          at: `"${name}": {`,
        }),
      ),
};
