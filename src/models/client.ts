import type { Ledger } from "../accounts/ledger.ts";
import { Failure } from "../core/problem.ts";
import { CODECS } from "./dialects/index.ts";
import type { Json } from "./dialects/wire.ts";
import type { Endpoint } from "./endpoint.ts";
import { exchange } from "./exchange.ts";
import { tidyHistory } from "./history.ts";
import type { Message, Model, ModelCall, ModelEvent, ModelRequest } from "./model.ts";

/** Short, because a person is waiting. */
const RETRY_WAITS_MS = [250, 1000];

export function modelAt(endpoint: Endpoint, ledger: Ledger | null): Model {
  // Anthropic takes its thinking back only while the system text, the tools and every earlier message are unchanged,
  // and OpenAI only under the same account. A switch, a shortened history or another model would end the conversation.
  let takesReasoningBack = true;

  async function* stream(request: ModelRequest, call: ModelCall): AsyncGenerator<ModelEvent> {
    const sendsReasoning = takesReasoningBack;
    const messages = sendsReasoning ? request.messages : request.messages.map(withoutReasoning);
    const body = requestBody({ ...request, messages }, endpoint, true);
    let hasBegun = false;
    try {
      for await (const event of exchange({ ...call, endpoint, body, ledger, retryWaitsMs: RETRY_WAITS_MS })) {
        if (event.type === "answered" || event.type === "wire") continue;
        hasBegun = true;
        yield event;
      }
    } catch (error) {
      if (hasBegun || !sendsReasoning || !(error instanceof Failure) || error.rule !== "reasoning_refused") throw error;
      takesReasoningBack = false;
      yield* stream(request, call);
    }
  }

  return { info: endpoint.info, stream };
}

function withoutReasoning(message: Message): Message {
  if (message.role !== "assistant") return message;
  return { ...message, parts: message.parts.filter(({ type }) => type !== "reasoning") };
}

export function requestBody(request: ModelRequest, endpoint: Endpoint, stream: boolean): Json {
  const messages = tidyHistory(request.messages);
  const reasoningEffort = endpoint.takesReasoningEffort ? request.reasoningEffort : undefined;
  return CODECS[endpoint.info.dialect].writeRequest({ ...request, messages, reasoningEffort }, endpoint, stream);
}
