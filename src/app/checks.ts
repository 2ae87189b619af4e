import { accessSync, constants, mkdirSync, statfsSync } from "node:fs";
import type { Check } from "../core/check.ts";
import { messageOf, toProblem } from "../core/problem.ts";
import { formatBytes } from "../core/text.ts";
import type { Status } from "../server/schema.ts";
import { advisoriesPart } from "./advisories.ts";
import type { App } from "./app.ts";
import { cvePart } from "./cve.ts";
import { darkwebPart } from "./darkweb.ts";
import { filesPart } from "./files.ts";
import { kbPart } from "./kb.ts";
import { modelsPart } from "./models.ts";
import { storesPart } from "./stores.ts";
import { webPart } from "./web.ts";

export type PartCheck = Status["checks"][number];

const PARTS: [part: PartCheck["part"], build: (app: App) => Promise<{ checks(): Promise<Check[]> }>][] = [
  ["home", homePart],
  ["home", storesPart],
  ["cve", cvePart],
  ["osv", advisoriesPart],
  ["kb", kbPart],
  ["models", modelsPart],
  ["files", filesPart],
  ["web", webPart],
  ["darkweb", darkwebPart],
];

const LOW_SPACE_BYTES = 1e9;

/** What works and what does not. A part that cannot even be built is one more failed check. */
export async function runChecks(app: App): Promise<PartCheck[]> {
  const results = await Promise.all(
    PARTS.map(async ([part, build]): Promise<PartCheck[]> => {
      try {
        return (await (await app.use(build)).checks()).map((check) => ({ part, ...check }));
      } catch (error) {
        return [{ part, name: part, status: "failed", detail: toProblem(error).message }];
      }
    }),
  );
  return results.flat();
}

async function homePart({ settings }: App): Promise<{ checks(): Promise<Check[]> }> {
  return { checks: async () => [checkHome(settings.home)] };
}

function checkHome(home: string): Check {
  const name = "Data folder";
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
  } catch (error) {
    return {
      name,
      status: "failed",
      detail: messageOf(error),
      remedy: "Set VIGIA_HOME to a folder that you can write.",
    };
  }
  const { bavail, bsize } = statfsSync(home);
  const detail = `${home}, ${formatBytes(bavail * bsize)} free.`;
  return bavail * bsize < LOW_SPACE_BYTES
    ? { name, status: "warning", detail, remedy: "Free some space, or move VIGIA_HOME." }
    : { name, status: "ok", detail };
}
