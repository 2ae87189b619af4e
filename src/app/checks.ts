import { accessSync, constants, mkdirSync, statfsSync } from "node:fs";
import type { Check } from "../core/check.ts";
import { messageOf, toProblem } from "../core/problem.ts";
import { formatBytes } from "../core/text.ts";
import type { Status } from "../server/schema.ts";
import { advisoriesPart } from "./advisories.ts";
import { agentSettings } from "./agent-settings.ts";
import type { App } from "./app.ts";
import { chatSettings } from "./chat.ts";
import { cvePart } from "./cve.ts";
import { darkwebPart } from "./darkweb.ts";
import { syncSettings } from "./feeds.ts";
import { filesPart } from "./files.ts";
import { asHomeFailure, HOME_REMEDY } from "./home.ts";
import { kbPart } from "./kb.ts";
import { modelsPart } from "./models.ts";
import { logLevelOf, siteOf } from "./site.ts";
import { storesPart } from "./stores.ts";
import { webPart } from "./web.ts";

export type PartCheck = Status["checks"][number];

type Build = (app: App) => Promise<{ checks(): Promise<Check[]> }>;

/** The name is that of the failed check, should the part give none of its own. */
const PARTS: [part: PartCheck["part"], name: string, build: Build][] = [
  ["home", "Data folder", homePart],
  ["home", "Settings", settingsPart],
  ["home", "Stores", storesPart],
  ["cve", "CVE mirror", cvePart],
  ["osv", "OSV mirror", advisoriesPart],
  ["kb", "Knowledge base", kbPart],
  ["models", "Model", modelsPart],
  ["files", "Files", filesPart],
  ["web", "Web search", webPart],
  ["darkweb", "Dark-web search", darkwebPart],
];

const LOW_SPACE_BYTES = 1e9;

/** What works and what does not. A part that cannot even be built is one more failed check. */
export async function runChecks(app: App): Promise<PartCheck[]> {
  const results = await Promise.all(
    PARTS.map(async ([part, name, build]): Promise<PartCheck[]> => {
      try {
        return (await (await app.use(build)).checks()).map((check) => ({ part, ...check }));
      } catch (error) {
        return [{ part, name, status: "failed", detail: toProblem(asHomeFailure(app.settings.home, error)).message }];
      }
    }),
  );
  return results.flat();
}

async function homePart({ settings }: App): ReturnType<Build> {
  return { checks: async () => [checkHome(settings.home)] };
}

/** Reads the tables that no other check does, so that a slip shows here and not at the server's next start. */
async function settingsPart(app: App): ReturnType<Build> {
  logLevelOf(app, siteOf(app, {}).site);
  syncSettings(app);
  chatSettings(app);
  agentSettings(app);
  return { checks: async () => [] };
}

function checkHome(home: string): Check {
  const name = "Data folder";
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
  } catch (error) {
    return { name, status: "failed", detail: messageOf(error), remedy: HOME_REMEDY };
  }
  const { bavail, bsize } = statfsSync(home);
  const detail = `${home}, ${formatBytes(bavail * bsize)} free.`;
  return bavail * bsize < LOW_SPACE_BYTES
    ? { name, status: "warning", detail, remedy: "Free some space, or move VIGIA_HOME." }
    : { name, status: "ok", detail };
}
