import { createHash } from "node:crypto";
import type { AssistantPart, Message, ModelRequest } from "./model.ts";

const PORTABLE_NAME = /^[A-Za-z0-9_-]{1,64}$/;
const KEPT_CHARS = 55;

interface Renamed {
  request: ModelRequest;
  /** Gives a call back the name that the client knows. */
  restore(part: AssistantPart): AssistantPart;
}

/** Providers refuse long names and most punctuation, which the names of MCP tools in a namespace often have. */
export function withPortableToolNames(request: ModelRequest): Renamed {
  const { tools, toolChoice } = request;
  const originals = new Map(tools?.map(({ name }) => [portableName(name), name]));
  const renameCall = (part: AssistantPart): AssistantPart =>
    part.type === "tool_call" ? { ...part, name: portableName(part.name) } : part;
  const renameCalls = (message: Message): Message =>
    message.role === "assistant" ? { ...message, parts: message.parts.map(renameCall) } : message;

  return {
    request: {
      ...request,
      messages: request.messages.map(renameCalls),
      tools: tools?.map((tool) => ({ ...tool, name: portableName(tool.name) })),
      toolChoice: typeof toolChoice === "object" ? { name: portableName(toolChoice.name) } : toolChoice,
    },
    restore: (part) => (part.type === "tool_call" ? { ...part, name: originals.get(part.name) ?? part.name } : part),
  };
}

/** The same on every request, so that earlier calls in a conversation still match their tools. */
function portableName(name: string): string {
  if (PORTABLE_NAME.test(name)) return name;
  const digest = createHash("sha256").update(name).digest("hex").slice(0, 8);
  return `${name.replace(/[^A-Za-z0-9_-]/g, "_").slice(-KEPT_CHARS)}_${digest}`;
}
