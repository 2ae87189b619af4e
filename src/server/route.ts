import type { IncomingMessage, ServerResponse } from "node:http";
import type { Context } from "hono";
import type * as z from "zod";
import type { Principal } from "../accounts/accounts.ts";
import type { Problem } from "../core/problem.ts";

export type HttpContext = Context<{ Bindings: { incoming: IncomingMessage; outgoing: ServerResponse } }>;

/** A request that has passed the Host, Origin and credential checks. */
export interface Call {
  http: HttpContext;
  principal: Principal;
  /** Aborts when the client goes away before the reply has ended. */
  signal: AbortSignal;
  /** A `:name` of the path. */
  param(name: string): string;
  /** The body as JSON, of at most 1 MiB unless said otherwise. An empty body is `{}`. */
  json(maxBytes?: number): Promise<unknown>;
}

/** One operation: how it is served, and what the OpenAPI document says of it. */
export interface Route {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** With `:name` for a parameter. Routes match in the order in which they are listed. */
  path: string;
  summary: string;
  /** Where the web app's cookie will not do. */
  keyOnly?: true;
  query?: z.ZodType;
  /** A schema for JSON, or the media types of another kind of body. */
  body?: z.ZodType | readonly string[];
  /** The optional headers that it reads, each with its meaning. */
  headers?: Record<string, string>;
  response: z.ZodType | readonly string[];
  /** Whether the request can ask for server-sent events in place of `response`. */
  mayStream?: true;
  /** Of success, where it is not 200. */
  status?: number;
  /** By status, the replies that are neither `response` nor one of our errors. */
  otherReplies?: Record<string, string>;
  /** Where errors, a missing key included, have another shape than ours. */
  errorResponse?(problem: Problem): Response;
  /** Throws a `Failure` for an error reply. */
  handle(call: Call): Promise<Response>;
}

export function jsonResponse(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(value), { status, headers: { "content-type": "application/json", ...headers } });
}
