import * as z from "zod";
import type { Tool, ToolSpec } from "../core/tool.ts";
import { PageArgument } from "./paging.ts";

/** llama.cpp drops its whole tool grammar, silently, at a `maxLength` of 2,000 or a `\d` in a pattern. */
const GRAMMAR_MAX_LENGTH = 1999;

export function toolSpec({ name, description, input, paging }: Tool): ToolSpec {
  const schema = jsonSchema(input);
  const properties = { ...schema.properties, ...(paging === "text" ? jsonSchema(PageArgument).properties : {}) };
  return { name, description, inputSchema: { ...schema, type: "object", properties } };
}

/** What is dropped here is still enforced by `invoke`. */
function jsonSchema(input: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema: node }) {
      if ((node.maxLength ?? 0) > GRAMMAR_MAX_LENGTH) delete node.maxLength;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.pattern?.includes("\\d")) delete node.pattern;
    },
  });
  return schema;
}
