import { randomBytes } from "node:crypto";
import pLimit from "p-limit";
import { failedResult } from "../core/failed-result.ts";
import { tryParseJson } from "../core/json.ts";
import { invalidInput } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import type { Caller, Toolbox, ToolResult } from "../core/tool.ts";
import type { AssistantMessage, ToolCallPart } from "../models/model.ts";
import { messages } from "./messages.ts";
import type { Call } from "./transcript.ts";

interface Batch {
  toolbox: Toolbox;
  caller: Caller;
  atOnce: number;
  maxChars: number;
  onStart(call: Omit<Call, "result">): void;
  onEnd(call: Call): void;
}

/** Runs one step's calls. Each ends with a result, a cancelled one too. */
export function runCalls(asked: readonly ToolCallPart[], batch: Batch): Promise<Call[]> {
  return pLimit(batch.atOnce).map(asked, async ({ name, arguments: json }) => {
    const input = tryParseJson(json);
    const started = {
      id: `call_${randomBytes(12).toString("hex")}`,
      name: excerpt(name, 64),
      input: input ?? json,
      target: batch.toolbox.target(name, input),
    };
    batch.onStart(started);
    const result = await resultOf(name, input, batch);
    const call = { ...started, ...(mustBeForgotten(result) ? { input: {} } : {}), result };
    batch.onEnd(call);
    return call;
  });
}

/** The reply as it may be stored. `calls` are what `runCalls` gave for `asked`. */
export function withoutForgotten(
  reply: AssistantMessage,
  asked: readonly ToolCallPart[],
  calls: Call[],
): AssistantMessage {
  const parts = reply.parts.map((part) => {
    const call = part.type === "tool_call" ? calls[asked.indexOf(part)] : undefined;
    return call && mustBeForgotten(call.result) ? { ...part, arguments: "{}" } : part;
  });
  return { ...reply, parts };
}

/** What the safety filter refuses is written nowhere. */
function mustBeForgotten({ problem }: ToolResult): boolean {
  return problem?.rule === "safety_filter";
}

async function resultOf(name: string, input: unknown, { toolbox, caller, maxChars }: Batch): Promise<ToolResult> {
  if (caller.signal.aborted) return failedResult(name, caller.signal.reason, maxChars);
  if (input === undefined) return failedResult(name, invalidInput(messages.invalid_arguments()), maxChars);
  return toolbox.call(name, input, caller, maxChars);
}
