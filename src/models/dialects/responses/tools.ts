import * as z from "zod";
import type { FunctionTool } from "../../model.ts";
import { BadRequest, checked, FunctionDefinition, functionTool, hostedTool, Typed } from "../client-input.ts";
import { requestMessages } from "../request-messages.ts";
import { asRecord, asText, type Json } from "../wire.ts";

/** A tool as the client declared it, which is how its calls must come back. */
export interface DeclaredTool {
  name: string;
  namespace: string | undefined;
  /** It takes free text. The upstream is offered a function of one string, `input`. */
  isCustom: boolean;
  flat: FunctionTool;
}

const Namespace = z.object({ name: z.string().min(1), tools: z.array(Typed) });

/** Codex sends this by default. With no access to the web it does nothing, so it is dropped and not refused. */
export function isIdleWebSearch(tool: Json): boolean {
  return tool.type === "web_search" && tool.external_web_access === false;
}

export function flatName(namespace: string | null | undefined, name: string): string {
  return namespace ? `${namespace.replace(/_+$/, "")}__${name}` : name;
}

/** By the name that the upstream knows them by: the other dialects have no namespaces. */
export function readTools(tools: readonly z.infer<typeof Typed>[]): Map<string, DeclaredTool> {
  const declared = new Map<string, DeclaredTool>();

  function add(tool: z.infer<typeof Typed>, param: string, namespace?: string): void {
    if (tool.type !== "function" && tool.type !== "custom") throw hostedTool(`${param}.type`, tool.type);
    const definition = checked(FunctionDefinition, tool, param);
    const isCustom = tool.type === "custom";
    const name = flatName(namespace, definition.name);
    if (declared.has(name)) throw new BadRequest(`${param}.name`, requestMessages.duplicate_tool({ param, name }));
    const parameters = isCustom ? freeTextParameters(tool) : definition.parameters;
    declared.set(name, {
      name: definition.name,
      namespace,
      isCustom,
      flat: functionTool({ ...definition, name, parameters }),
    });
  }

  for (const [index, tool] of tools.entries()) {
    const param = `tools[${index}]`;
    if (tool.type === "namespace") {
      const namespace = checked(Namespace, tool, param);
      for (const [inner, member] of namespace.tools.entries()) add(member, `${param}.tools[${inner}]`, namespace.name);
    } else if (!isIdleWebSearch(tool)) {
      add(tool, param);
    }
  }
  return declared;
}

function freeTextParameters(tool: Json): Json {
  const grammar = asText(asRecord(tool.format).definition);
  const description = grammar ? `Text that follows this grammar:\n${grammar}` : "The tool's input, as free text.";
  return { properties: { input: { type: "string", description } }, required: ["input"], additionalProperties: false };
}
