import type { Check, Probe } from "../core/check.ts";
import { withDeadline } from "../core/deadline.ts";
import { SECOND_MS, TOOL_DEADLINE_MS } from "../core/limits.ts";
import { toProblem, unavailable } from "../core/problem.ts";
import { describeSources } from "../core/source.ts";
import { OPERATOR_ID, type Tool } from "../core/tool.ts";
import { directCaller } from "../tools/direct-caller.ts";
import { invoke } from "../tools/invoke.ts";
import { osvProbes } from "./advisories.ts";
import type { App } from "./app.ts";
import type { PartCheck } from "./checks.ts";
import { cveProbes } from "./cve-probes.ts";
import { darkwebPart } from "./darkweb.ts";
import { guardsOf } from "./guards.ts";
import { kbProbes } from "./kb.ts";
import { searchProbes, webPart } from "./web.ts";

const PROBES: [part: PartCheck["part"], probesOf: (app: App) => Probe[] | Promise<Probe[]>][] = [
  ["cve", cveProbes],
  ["osv", osvProbes],
  ["kb", kbProbes],
  ["web", searchProbes],
  ["web", readerProbes],
  ["darkweb", darkwebProbes],
];

/** Tries each outside service that this installation would use. Model servers are asked by the ordinary checks. */
export async function runProbes(app: App, signal: AbortSignal): Promise<PartCheck[]> {
  const results = await Promise.all(
    PROBES.map(async ([part, probesOf]) => {
      // A part whose settings are wrong has failed the ordinary checks already.
      const probes = await (async () => probesOf(app))().catch((): Probe[] => []);
      return Promise.all(probes.map(async (probe) => ({ part, name: probe.service, ...(await run(probe, signal)) })));
    }),
  );
  return results.flat();
}

async function run({ passes }: Probe, signal: AbortSignal): Promise<Omit<Check, "name">> {
  const message = `It did not answer within ${TOOL_DEADLINE_MS / SECOND_MS} seconds.`;
  try {
    if (await withDeadline({ ms: TOOL_DEADLINE_MS, signal, message }, passes)) {
      return { status: "ok", detail: "Answered as expected." };
    }
    const remedy = "Check its address. If that is right, the service has changed and vigia needs an update.";
    return { status: "failed", detail: "Answered, but not in the form that vigia relies on.", remedy };
  } catch (error) {
    signal.throwIfAborted();
    const { rule, message: detail } = toProblem(error);
    return { status: rule === "offline" ? "off" : "failed", detail };
  }
}

/** IANA keeps this site for just such use. */
const EXAMPLE_PAGE = "https://example.com/";

async function readerProbes(app: App): Promise<Probe[]> {
  const { read } = (await app.use(webPart)).tools;
  const passes: Probe["passes"] = async (signal) =>
    /example/i.test((await call(app, read, { url: EXAMPLE_PAGE }, signal)).text);
  return [{ service: "example.com", passes }];
}

/** One search for a fixed, neutral phrase, whose entries are never shown. Only indexes that the operator enabled. */
async function darkwebProbes(app: App): Promise<Probe[]> {
  const { tools, checks } = await app.use(darkwebPart);
  if ((await checks()).every(({ status }) => status === "off")) return [];
  const passes: Probe["passes"] = async (signal) => {
    const { sources } = await call(app, tools.search, { query: "tor project", max_results: 1 }, signal);
    const failed = sources.filter(({ status }) => status === "failed");
    if (failed.length > 0) throw unavailable(describeSources(failed));
    return true;
  };
  return [{ service: "Dark-web indexes", passes }];
}

function call<Input, Output>(app: App, tool: Tool<Input, Output>, raw: object, signal: AbortSignal): Promise<Output> {
  return invoke(tool, raw, directCaller(OPERATOR_ID, [tool], signal), guardsOf(app));
}
