import type { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import * as z from "zod";
import { UsageQuery, UsageReport } from "../../accounts/usage.ts";
import { MIB, SECOND_MS } from "../../core/limits.ts";
import { Failure } from "../../core/problem.ts";
import type { EndpointCatalogue } from "../../models/catalogue.ts";
import { clientError, errorHeaders } from "../../models/dialects/client-error.ts";
import { CODECS } from "../../models/dialects/index.ts";
import { asRecord } from "../../models/dialects/wire.ts";
import type { Dialect } from "../../models/model.ts";
import { listedModel, ModelList, modelList } from "../../models/model-list.ts";
import type { Relay } from "../../models/relay.ts";
import { estimateRequestTokens } from "../../models/tokens.ts";
import { type Call, jsonResponse, type Route } from "../route.ts";

interface Models {
  catalogue: EndpointCatalogue;
  relay: Relay;
  usage(viewerId: string, query: unknown): Promise<UsageReport>;
}

/** Images arrive as data. */
const MAX_BODY_BYTES = 32 * MIB;
/** Clients and proxies give up on a stream that is silent for long, as a model that is thinking may be. */
const KEEP_ALIVE_MS = 15 * SECOND_MS;

const RawRequest = z.looseObject({ model: z.string(), stream: z.boolean().optional() });

export function modelsRoutes({ catalogue, relay, usage }: Models): Route[] {
  return [
    rawRoute(relay, "chat", "The model alone, as OpenAI Chat Completions"),
    rawRoute(relay, "responses", "The model alone, as OpenAI Responses"),
    rawRoute(relay, "messages", "The model alone, as Anthropic Messages"),
    {
      method: "POST",
      path: "/v1/messages/count_tokens",
      summary: "An estimate of a request's input tokens, from its length",
      body: RawRequest,
      response: z.object({ input_tokens: z.int() }),
      ...inDialect("messages", async ({ json }) => {
        const body = { ...asRecord(await json(MAX_BODY_BYTES)), max_tokens: 1 };
        const { model, request } = CODECS.messages.readRequest(body);
        await catalogue.find(model);
        return jsonResponse({ input_tokens: estimateRequestTokens(request) });
      }),
    },
    {
      method: "GET",
      path: "/v1/models",
      summary: "The models, the default one first",
      response: ModelList,
      handle: async () => jsonResponse(modelList(await catalogue.list())),
    },
    {
      method: "GET",
      path: "/v1/models/:id",
      summary: "One model",
      response: ModelList.shape.data.element,
      handle: async ({ param }) => jsonResponse(listedModel((await catalogue.find(param("id"))).info)),
    },
    {
      method: "GET",
      path: "/v1/usage",
      summary: "A month's tokens and cost by user, key and model",
      query: UsageQuery,
      response: UsageReport,
      handle: async ({ principal, http }) => jsonResponse(await usage(principal.userId, http.req.query())),
    },
  ];
}

function rawRoute(relay: Relay, dialect: Dialect, summary: string): Route {
  return {
    method: "POST",
    path: `/v1${CODECS[dialect].path}`,
    summary,
    keyOnly: true,
    body: RawRequest,
    response: ["application/json", "text/event-stream"],
    ...inDialect(dialect, async ({ http, principal: { userId, keyId }, signal, json }) => {
      const reply = await relay({
        dialect,
        body: await json(MAX_BODY_BYTES),
        headers: { "anthropic-beta": http.env.incoming.headers["anthropic-beta"]?.toString() },
        payer: { userId, keyId, surface: "raw" },
        signal,
      });
      return "body" in reply ? jsonResponse(reply.body) : eventStream(reply.frames, http.env.outgoing);
    }),
  };
}

/** Gives every failure of a route, a missing key included, the shape that the dialect's clients read. */
function inDialect(
  dialect: Dialect,
  handle: (call: Call) => Promise<Response>,
): Pick<Route, "handle" | "errorResponse"> {
  function respond(failure: Failure): Response {
    const error = clientError(failure);
    return jsonResponse(CODECS[dialect].errorBody(error), error.status, errorHeaders(error));
  }
  return {
    errorResponse: (problem) => respond(Failure.from(problem)),
    // Answered here, because a `Problem` has no room for the upstream's status or the parameter at fault.
    handle: (call) =>
      handle(call).catch((error: unknown) => {
        if (error instanceof Failure) return respond(error);
        throw error;
      }),
  };
}

/** Written straight to the socket, which spares each token the delay of a web stream. */
async function eventStream(frames: AsyncIterable<string>, outgoing: ServerResponse): Promise<Response> {
  outgoing.writeHead(200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store",
    "x-accel-buffering": "no",
  });
  // The first token is usually at hand already, and then leaves in one packet with the headers.
  outgoing.socket?.cork();
  outgoing.flushHeaders();
  setImmediate(() => outgoing.socket?.uncork());
  const keepAlive = setInterval(() => outgoing.write(": keep-alive\n\n"), KEEP_ALIVE_MS);
  try {
    // With no wait for a slow client: the upstream's reply is capped, and holding it up would keep a model busy.
    for await (const frame of frames) outgoing.write(frame);
  } finally {
    clearInterval(keepAlive);
    outgoing.end();
  }
  return RESPONSE_ALREADY_SENT;
}
