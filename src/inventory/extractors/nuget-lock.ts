import * as z from "zod";
import { readJson } from "../../core/data-file.ts";
import { passedOver } from "../passed-over-messages.ts";
import { type Extractor, entryOf } from "./extractor.ts";

const Framework = z.record(z.string(), z.object({ type: z.string().optional(), resolved: z.string().optional() }));
const Versioned = z.object({ version: z.unknown().optional() });
const Lock = z.object({ dependencies: z.record(z.string(), Framework) });
/** Version 3 has each framework at the top, under the project's own name for it. */
const AliasedLock = Versioned.catchall(z.object({ dependencies: Framework }));

export const nugetLock: Extractor = {
  format: "packages.lock.json",
  fileName: /^packages(\..+)?\.lock\.json$/i,
  content:
    /"type"\s*:\s*"(Direct|(Central)?Transitive)"|^\s*\{\s*"version"\s*:\s*[12],\s*"dependencies"\s*:\s*\{\s*"\.?net/i,

  extract: (text) =>
    frameworksIn(text)
      .flatMap((framework) => Object.entries(framework))
      .map(([name, { type, resolved }]) =>
        entryOf("NuGet", {
          name,
          version: resolved,
          reason: type === "Project" ? passedOver.own_package() : undefined,
          at: `"${name}": {`,
        }),
      ),
};

function frameworksIn(text: string): z.infer<typeof Framework>[] {
  if (readJson(text, Versioned).version !== 3) return Object.values(readJson(text, Lock).dependencies);
  const { version, ...aliases } = readJson(text, AliasedLock);
  return Object.values(aliases).map(({ dependencies }) => dependencies);
}
