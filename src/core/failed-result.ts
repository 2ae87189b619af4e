import { fence } from "./fence.ts";
import { toProblem } from "./problem.ts";
import type { ToolResult } from "./tool.ts";

/** A failure as a tool result. It is marked like any other, because its message may quote outside text. */
export function failedResult(tool: string, error: unknown, maxChars: number, ms = 0): ToolResult {
  const problem = toProblem(error);
  const text = `Error (${[problem.code, problem.rule].filter(Boolean).join(", ")}): ${problem.message}`;
  return { text: fence(tool, text, maxChars), output: null, problem, links: [], ms };
}
