import * as z from "zod";
import type { Check } from "../core/check.ts";
import { shared } from "../core/lazy.ts";
import { MINUTE_MS } from "../core/limits.ts";
import { type Message, messageIn } from "../core/message.ts";
import { hasAnswered } from "../core/source.ts";
import type { Toolbox, ToolSpec } from "../core/tool.ts";
import { osvMirror } from "../research/advisories/descriptor.ts";
import { cveService } from "../research/cve/mirror/services.ts";
import type { App } from "./app.ts";
import { cvePart } from "./cve.ts";
import { darkwebPart } from "./darkweb.ts";
import { filesPart } from "./files.ts";
import { messages } from "./obstacle-messages.ts";
import { webPart } from "./web.ts";

/** Why a tool cannot work on this installation, with what the operator can do. Undefined if it can. */
type Obstacle = (app: App) => Promise<Message | undefined>;

/** Tools are listed before every step of a model, and some checks open a socket or start a sandbox. */
const CHECK_KEPT_MS = 5 * MINUTE_MS;

const noSearch = whenUnusable(async (app) => (await (await app.use(webPart)).checks()).slice(0, 1));
const noIndex = whenUnusable(async (app) => (await app.use(darkwebPart)).checks());
const noSandbox = whenUnusable(async (app) => (await app.use(filesPart)).checks());

const OBSTACLES: Partial<Record<string, Obstacle>> = {
  web_search: noSearch,
  read_url: async ({ settings }) => (settings.offline ? messages.reader_offline() : undefined),
  darkweb_search: noIndex,
  cve_lookup: noCves,
  cve_search: noCves,
  advisory_lookup: noAdvisories,
  advisory_query: noAdvisories,
  dependency_audit: noAdvisories,
  cve_triage: async (app) => (await noAdvisories(app)) && noCves(app),
  analyze_file: noSandbox,
};

/** A tool that cannot work is still offered, so that a model can say why. The reason leads, as clients cut descriptions. */
export function withObstacles<Spec extends Pick<ToolSpec, "name"> & { description?: string }>(
  app: App,
  specs: readonly Spec[],
): Promise<Spec[]> {
  return Promise.all(
    specs.map(async (spec) => {
      // What cannot even be checked is left for a call to report.
      const cause = await OBSTACLES[spec.name]?.(app).catch(() => undefined);
      return cause ? { ...spec, description: `${messages.cannot_work({ cause }).text} ${spec.description}` } : spec;
    }),
  );
}

/** Only for tools that run on this installation, and not on a team's server. */
export function offeringObstacles<Box extends Toolbox>(app: App, toolbox: Box): Box {
  return { ...toolbox, offered: async (grants) => withObstacles(app, await toolbox.offered(grants)) };
}

/** From the doctor's checks of a part, when none of them leaves a way to work. */
function whenUnusable(checksOf: (app: App) => Promise<Check[]>): Obstacle {
  const keptChecks = async (app: App): Promise<(maxAgeMs: number) => Promise<Check[]>> => shared(() => checksOf(app));
  return async (app) => {
    const checks = await (await app.use(keptChecks))(CHECK_KEPT_MS);
    const [first] = checks;
    if (!first || checks.some(({ status }) => status === "ok" || status === "warning")) return undefined;
    return messages.check_failed({ cause: messageIn(first, "detail"), remedy: messageIn(first, "remedy") });
  };
}

async function noCves(app: App): Promise<Message | undefined> {
  const hasOwnApi = (["nvd_api_url", "cve_api_url"] as const).some((address) => !cveService(app, address).isBuiltIn);
  if (!app.settings.offline || hasOwnApi) return undefined;
  const hasRecords = (await app.use(cvePart)).sources().some((source) => source.name !== "epss" && hasAnswered(source));
  return hasRecords ? undefined : messages.offline_and_empty({ mirror: "cve" });
}

async function noAdvisories(app: App): Promise<Message | undefined> {
  const { offline, variable, section } = app.settings;
  const ownApi = variable("VIGIA_OSV_API_URL") ?? section("osv", z.object({ api_url: z.unknown() }).partial()).api_url;
  if (!offline || ownApi) return undefined;
  const isEmpty = (await app.use(osvMirror.open)).sources().every(({ status }) => status === "missing");
  return isEmpty ? messages.offline_and_empty({ mirror: "osv" }) : undefined;
}
