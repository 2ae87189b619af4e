import { setImmediate as nextTurn } from "node:timers/promises";
import type { Ledger } from "../accounts/ledger.ts";
import { lazy } from "../core/lazy.ts";
import { MIB, MINUTE_MS } from "../core/limits.ts";
import { unavailable } from "../core/problem.ts";
import type { Reply } from "../net/reply.ts";
import { retryAfterSeconds, retrying } from "../net/retry.ts";
import type { Progress } from "./dialects/codec.ts";
import { CODECS } from "./dialects/index.ts";
import { asCount, type Json, newId, parseRecord, ReportedError } from "./dialects/wire.ts";
import { checkFitsOllama, type Endpoint, fittedOutputCap } from "./endpoint.ts";
import { replyData } from "./event-stream.ts";
import { appendPiece } from "./history.ts";
import { upstreamMessages as messages } from "./messages.ts";
import type { AssistantPart, ModelCall, ModelEvent, StopReason, Usage } from "./model.ts";
import { pricedUsage } from "./pricing.ts";
import { estimateBodyTokens, estimatePartsTokens } from "./tokens.ts";
import { unreachable, upstreamFailure } from "./upstream-failure.ts";

interface Exchange extends ModelCall {
  endpoint: Endpoint;
  /** In the endpoint's dialect. */
  body: Json;
  headers?: Record<string, string | undefined>;
  /** Null where another vigia keeps the ledger. */
  ledger: Ledger | null;
  /** The waits before trying a busy upstream again. */
  retryWaitsMs: readonly number[];
}

/** "answered" comes first and "done" last. A "wire" event is the upstream's own JSON, for passing through. */
export type ExchangeEvent =
  { type: "answered"; isStream: boolean; usageSoFar(): Usage } | { type: "wire"; data: Json } | ModelEvent;

const MAX_REPLY_BYTES = 128 * MIB;
const MAX_ERROR_BYTES = MIB;
/** A local model may read a long prompt for minutes before its first token. */
const IDLE_MS = 10 * MINUTE_MS;

/** One call to a model. Every call goes through here, which makes it the one place that meters tokens. */
export async function* exchange(call: Exchange): AsyncGenerator<ExchangeEvent> {
  const { endpoint, signal } = call;
  const { info } = endpoint;
  const inputTokens = estimateBodyTokens(call.body);
  const { body, cap } = withFittedCap(call, inputTokens);
  const reader = CODECS[info.dialect].replyReader();
  const parts: AssistantPart[] = [];
  const usageSoFar = (): Usage => {
    const { counts, stop } = reader.progress;
    return pricedUsage(
      counts,
      { inputTokens, outputTokens: estimatePartsTokens(parts) },
      stop !== undefined,
      info.prices,
    );
  };

  signal.throwIfAborted();
  checkFitsOllama(info, inputTokens);
  const entry = await call.ledger?.open(call.payer, info.id, usageSoFar());
  let reply: Reply;
  try {
    reply = await retrying(call.retryWaitsMs, signal, () => send(call, body));
  } catch (error) {
    // A request that we broke off may have been read and billed. One that the upstream turned away was not.
    const usage = signal.aborted ? usageSoFar() : null;
    await entry?.settle(usage);
    if (usage) call.onUsage?.(usage);
    throw signal.aborted ? signal.reason : error;
  }

  const finish = lazy(async () => {
    const heldBack = gather(parts, reader.flush());
    const usage = usageSoFar();
    // A short reply arrives all at once. Its text leaves for the client first, or it would wait for the ledger's disk.
    await nextTurn();
    await entry?.settle(usage);
    call.onUsage?.(usage);
    return { heldBack, usage };
  });
  try {
    const { isStream, texts } = await replyData(reply, MAX_REPLY_BYTES);
    yield { type: "answered", isStream, usageSoFar };
    for await (const data of records(texts, reader.progress, info.id)) {
      const pieces = gather(parts, isStream ? reader.event(data) : reader.whole(data));
      // A client may leave at the last event, and then expects to find the call in the ledger.
      if (reader.progress.closed) await finish();
      yield { type: "wire", data };
      yield* pieces;
      if (reader.progress.closed) break;
    }
    if (reader.progress.stop === undefined) {
      throw unavailable(messages.reply_cut_short({ model: info.id }), { rule: "broken_reply" });
    }
    const { heldBack, usage } = await finish();
    yield* heldBack;
    const stop = stopReason(reader.progress, parts, info.dialect === "responses" ? cap : undefined);
    yield { type: "done", message: { role: "assistant", parts }, stop, usage };
  } catch (error) {
    throw error instanceof ReportedError ? upstreamFailure(endpoint, { body: error.body }) : error;
  } finally {
    if (!reader.progress.closed) reply.discard();
    await finish();
  }
}

function withFittedCap({ body, endpoint: { info } }: Exchange, inputTokens: number): { body: Json; cap?: number } {
  const codec = CODECS[info.dialect];
  const fitted = { ...body };
  let cap: number | undefined;
  for (const field of codec.outputCapFields) {
    const asked = asCount(body[field]);
    if (asked === undefined) continue;
    cap = fittedOutputCap(asked, info, inputTokens);
    fitted[field] = cap;
  }
  return { body: codec.withinCap?.(fitted) ?? fitted, cap };
}

async function send({ endpoint, headers, signal }: Exchange, body: Json): Promise<Reply> {
  const { upstream, key } = endpoint.provider;
  const codec = CODECS[endpoint.info.dialect];
  // llama-server may close a connection after a stream without saying so, which would fail the next call on it.
  const connection = endpoint.info.provider === "llama.cpp" && !endpoint.provider.isVigia ? "close" : undefined;
  const options = { json: body, headers: { ...headers, connection, ...codec.headers(key) }, signal, idleMs: IDLE_MS };
  const reply = await upstream.request(codec.path, options).catch((error: unknown) => {
    throw unreachable(endpoint, error);
  });
  if (reply.ok) return reply;
  const text = await reply.text(MAX_ERROR_BYTES).catch(() => "");
  throw upstreamFailure(endpoint, {
    status: reply.status,
    body: parseRecord(text) ?? { message: text.trimStart().startsWith("<") ? "" : text },
    retryAfterSeconds: retryAfterSeconds(reply),
    isFinal: reply.header("x-should-retry") === "false",
  });
}

async function* records(texts: AsyncIterable<string>, progress: Progress, model: string): AsyncGenerator<Json> {
  for await (const text of texts) {
    if (text.trim() === "[DONE]") {
      progress.stop ??= "end";
      progress.closed = true;
      return;
    }
    if (text.trim() !== "") yield parsed(text, model);
  }
}

function parsed(text: string, model: string): Json {
  const data = parseRecord(text);
  if (data) return data;
  throw unavailable(messages.not_a_reply({ model }), { rule: "broken_reply" });
}

/** Adds pieces to the reply so far, and returns them with each call fit to be answered. */
function gather(parts: AssistantPart[], pieces: readonly AssistantPart[]): AssistantPart[] {
  return pieces.map((given) => {
    let piece = given;
    if (given.type === "tool_call") {
      const isTaken = parts.some((part) => part.type === "tool_call" && part.id === given.id);
      piece = {
        ...given,
        id: given.id && !isTaken ? given.id : newId("call_"),
        arguments: given.arguments.trim() || "{}",
      };
    }
    appendPiece(parts, piece);
    return piece;
  });
}

/** Servers say "stop" after a call, and llama.cpp's Responses says "completed" when the cap cut it short. */
function stopReason({ stop = "end", counts }: Progress, parts: readonly AssistantPart[], cap?: number): StopReason {
  if (stop !== "end") return stop;
  if (cap !== undefined && counts.outputTokens === cap) return "length";
  return parts.some(({ type }) => type === "tool_call") ? "tool_calls" : "end";
}
