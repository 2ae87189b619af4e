import type { App } from "../src/app/app.ts";
import { guardsOf } from "../src/app/guards.ts";
import { toolsOn } from "../src/app/tools.ts";
import type { Evidence } from "../src/claims/facts.ts";
import { OPERATOR_ID, type Tool } from "../src/core/tool.ts";
import { directCaller } from "../src/tools/direct-caller.ts";
import { invoke } from "../src/tools/invoke.ts";
import type { AnswerCase } from "./planted-errors.ts";

/** The real results of an answer's calls. MCP's forms of the tools take text and package URLs in place of files. */
export async function evidenceFor(calls: AnswerCase["calls"], app: App): Promise<Evidence[]> {
  const tools: Tool[] = [...(await toolsOn("mcp", app)), ...(await toolsOn("agent", app))];
  const caller = directCaller(OPERATOR_ID, tools, new AbortController().signal);
  const evidence: Evidence[] = [];
  for (const [name, input] of calls) {
    const tool = tools.find((one) => one.name === name);
    if (!tool) throw new Error(`There is no tool called ${name}.`);
    evidence.push({
      id: `call-${evidence.length}`,
      tool: name,
      output: await invoke(tool, input, caller, guardsOf(app)),
    });
  }
  return evidence;
}
