import * as z from "zod";
import { VERSION } from "../core/version.ts";
import type { Route } from "./route.ts";
import { ErrorBody } from "./schema.ts";

type Json = Record<string, unknown>;

/** The only form that a route takes. It is read as a stream, so no zod schema checks it. */
const UPLOAD_FORM = {
  type: "object",
  required: ["file"],
  properties: { file: { type: "string", format: "binary" }, password: { type: "string" } },
};

/** OpenAPI 3.1, made from the very schemas that check the requests. */
export function openApiDocument(routes: readonly Route[]): Json {
  const paths: Record<string, Json> = {
    "/healthz": {
      get: { summary: "Whether the process is up", security: [], responses: { 200: { description: "It is" } } },
    },
    "/readyz": {
      get: {
        summary: "Whether it can serve requests",
        security: [],
        responses: {
          200: { description: "It can" },
          503: { description: "It is stopping, or cannot reach its stores" },
        },
      },
    },
  };
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)(\{[^/]*\})?/g, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operation(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "vigia", version: VERSION, license: { name: "Apache-2.0", identifier: "Apache-2.0" } },
    security: [{ bearer: [] }, { apiKey: [] }],
    paths,
    components: {
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        apiKey: { type: "apiKey", in: "header", name: "x-api-key" },
      },
      schemas: { Error: jsonSchema(ErrorBody, "output") },
    },
  };
}

function operation(route: Route): Json {
  const ownErrors = { "application/json": { schema: { $ref: "#/components/schemas/Error" } } };
  const { status = 200, otherReplies = {} } = route;
  const success = { ...content(route.response, "output"), ...(route.mayStream && { "text/event-stream": {} }) };
  return {
    summary: route.summary,
    parameters: parameters(route),
    requestBody: route.body && { required: true, content: content(route.body, "input") },
    responses: {
      [status]: { description: status < 400 ? "Success" : route.summary, content: success },
      ...Object.fromEntries(Object.entries(otherReplies).map(([other, description]) => [other, { description }])),
      default: { description: "An error", content: route.errorResponse ? undefined : ownErrors },
    },
  };
}

function parameters({ path, query, headers = {} }: Route): Json[] {
  const { properties = {}, required = [] } = query ? jsonSchema(query, "input") : {};
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name = ""]) => name);
  const inQuery = Object.keys(properties).filter((name) => !inPath.includes(name));
  return [
    ...inPath.map((name) => ({ name, in: "path", required: true, schema: properties[name] ?? { type: "string" } })),
    ...inQuery.map((name) => ({ name, in: "query", required: required.includes(name), schema: properties[name] })),
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: "header",
      description,
      schema: { type: "string" },
    })),
  ];
}

function content(shape: z.ZodType | readonly string[], io: "input" | "output"): Json {
  if ("length" in shape) {
    return Object.fromEntries(
      shape.map((type) => [type, type === "multipart/form-data" ? { schema: UPLOAD_FORM } : {}]),
    );
  }
  return { "application/json": { schema: jsonSchema(shape, io) } };
}

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ jsonSchema: node }) {
      // Later releases add fields, and a client generated from this document must go on working.
      if (io === "output" && node.additionalProperties === false) delete node.additionalProperties;
    },
  });
  return described;
}
