import type { Ledger } from "../accounts/ledger.ts";
import { CODECS } from "./dialects/index.ts";
import type { Json } from "./dialects/wire.ts";
import type { Endpoint } from "./endpoint.ts";
import { exchange } from "./exchange.ts";
import { tidyHistory } from "./history.ts";
import type { Model, ModelRequest } from "./model.ts";

/** Short, because a person is waiting. */
const RETRY_WAITS_MS = [250, 1000];

export function modelAt(endpoint: Endpoint, ledger: Ledger | null): Model {
  return {
    info: endpoint.info,
    async *stream(request, call) {
      const body = requestBody(request, endpoint, true);
      for await (const event of exchange({ ...call, endpoint, body, ledger, retryWaitsMs: RETRY_WAITS_MS })) {
        if (event.type !== "answered" && event.type !== "wire") yield event;
      }
    },
  };
}

export function requestBody(request: ModelRequest, endpoint: Endpoint, stream: boolean): Json {
  const messages = tidyHistory(request.messages);
  const reasoningEffort = endpoint.takesReasoningEffort ? request.reasoningEffort : undefined;
  return CODECS[endpoint.info.dialect].writeRequest({ ...request, messages, reasoningEffort }, endpoint, stream);
}
