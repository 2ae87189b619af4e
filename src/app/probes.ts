import type { Probe } from "../core/check.ts";
import { runProbe } from "../core/probe.ts";
import { darkwebProbe, readerProbe } from "../tools/probes.ts";
import type { App } from "./app.ts";
import type { PartCheck } from "./checks.ts";
import { darkwebPart } from "./darkweb.ts";
import { guardsOf } from "./guards.ts";
import { mirrorsOf } from "./mirrors.ts";
import { searchProbes, webPart } from "./web.ts";

type Probed = [part: PartCheck["part"], probes: () => Promise<Probe[]>];

/** Tries each outside service that this installation would use. Model servers are asked by the ordinary checks. */
export async function runProbes(app: App, signal: AbortSignal): Promise<PartCheck[]> {
  const parts: Probed[] = [
    ...(await mirrorsOf(app)).map((mirror): Probed => [mirror.name, () => mirror.probes()]),
    ["web", async () => searchProbes(app)],
    ["web", async () => [readerProbe((await app.use(webPart)).tools.read, guardsOf(app))]],
    ["darkweb", () => darkwebProbes(app)],
  ];
  const results = parts.map(async ([part, probesOf]) => {
    // A part whose settings are wrong has failed the ordinary checks already.
    const probes = await probesOf().catch((): Probe[] => []);
    return Promise.all(probes.map(async (probe) => ({ part, ...(await runProbe(probe, signal)) })));
  });
  return (await Promise.all(results)).flat();
}

async function darkwebProbes(app: App): Promise<Probe[]> {
  const { tools, checks } = await app.use(darkwebPart);
  const isOff = (await checks()).every(({ status }) => status === "off");
  return isOff ? [] : [darkwebProbe(tools.search, guardsOf(app))];
}
