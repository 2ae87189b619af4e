import type { Tool, Toolbox } from "../core/tool.ts";
import type { Guards } from "../tools/invoke.ts";
import { createToolbox } from "../tools/toolbox.ts";
import type { Mode } from "./approval.ts";
import type { Shell } from "./shell.ts";
import { bashTool } from "./tools/bash.ts";
import { editTool } from "./tools/edit.ts";
import { globTool } from "./tools/glob.ts";
import { grepTool } from "./tools/grep.ts";
import type { Machine } from "./tools/local.ts";
import { readTool } from "./tools/read.ts";
import { writeTool } from "./tools/write.ts";

export interface AgentToolbox extends Toolbox {
  namesIn(mode: Mode): Set<string>;
}

/** The local tools and the research tools together. It expects one call at a time. */
export function agentToolbox(machine: Machine, shell: Shell, research: readonly Tool[], guards: Guards): AgentToolbox {
  let changing: Promise<unknown> = Promise.resolve();
  const watched = (tool: Tool): Tool => ({
    ...tool,
    run(input, caller) {
      changing = tool.run(input, caller);
      return changing;
    },
  });
  const reading: Tool[] = [readTool(machine), grepTool(machine), globTool(machine), ...research];
  const all = [...reading, ...[editTool(machine), writeTool(machine), bashTool(machine, shell)].map(watched)];
  const toolbox = createToolbox(all, guards);

  return {
    ...toolbox,
    namesIn: (mode) => new Set((mode === "plan" ? reading : all).map(({ name }) => name)),
    async call(name, raw, caller, maxChars) {
      const waitedBefore = machine.permissions.waitedMs;
      const started = performance.now();
      const result = await toolbox.call(name, raw, caller, maxChars);
      // A cancelled call returns at once, while its command is still being ended and logged.
      await changing.catch(() => {});
      const waited = machine.permissions.waitedMs - waitedBefore;
      return { ...result, ms: Math.max(0, Math.round(performance.now() - started - waited)) };
    },
  };
}
