import type { Tool } from "../core/tool.ts";
import { advisoriesPart } from "./advisories.ts";
import type { App } from "./app.ts";
import { auditPart } from "./audit.ts";
import { cvePart } from "./cve.ts";
import { darkwebPart } from "./darkweb.ts";
import { filesPart } from "./files.ts";
import { kbPart } from "./kb.ts";
import { webPart } from "./web.ts";

/** Each surface names its own tools, so that adding one to a surface is always a decision. */

/** All that chat can ever offer. `grantsFor` narrows it for each step. */
export async function chatTools(app: App): Promise<Tool[]> {
  const { cve, advisories, audit, kb, web, darkweb, files } = await allTools(app);
  return [
    ...[web.search, web.read, darkweb.search],
    ...[cve.lookup, cve.search, advisories.lookup],
    ...[kb.search, kb.read],
    ...files.chat,
    audit.chat,
  ];
}

/** `roots` are the folders in which `analyze_file` may read a path: null over HTTP, where it may read none. */
export async function mcpTools(app: App, roots: readonly string[] | null): Promise<Tool[]> {
  const { cve, advisories, audit, kb, web, darkweb, files } = await allTools(app);
  return [
    ...[web.search, web.read, darkweb.search],
    ...[cve.lookup, cve.search, advisories.query],
    ...[kb.search, kb.read],
    files.analyze(roots),
    audit.direct,
  ];
}

/** Beside its local tools. It can run commands, so it gets no page reader and no dark-web search. */
export async function agentResearchTools(app: App): Promise<Tool[]> {
  const [cve, kb, web] = await Promise.all([app.use(cvePart), app.use(kbPart), app.use(webPart)]);
  return [web.tools.search, cve.tools.lookup, kb.tools.search, kb.tools.read];
}

type ToolsOf<Build extends (app: App) => Promise<{ tools: unknown }>> = Awaited<ReturnType<Build>>["tools"];

interface AllTools {
  cve: ToolsOf<typeof cvePart>;
  advisories: ToolsOf<typeof advisoriesPart>;
  audit: ToolsOf<typeof auditPart>;
  kb: ToolsOf<typeof kbPart>;
  web: ToolsOf<typeof webPart>;
  darkweb: ToolsOf<typeof darkwebPart>;
  files: ToolsOf<typeof filesPart>;
}

async function allTools(app: App): Promise<AllTools> {
  return {
    cve: (await app.use(cvePart)).tools,
    advisories: (await app.use(advisoriesPart)).tools,
    audit: (await app.use(auditPart)).tools,
    kb: (await app.use(kbPart)).tools,
    web: (await app.use(webPart)).tools,
    darkweb: (await app.use(darkwebPart)).tools,
    files: (await app.use(filesPart)).tools,
  };
}
