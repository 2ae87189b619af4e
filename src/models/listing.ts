import { withDeadline } from "../core/deadline.ts";
import { MIB, SECOND_MS } from "../core/limits.ts";
import { statusFailure } from "../net/retry.ts";
import type { UpstreamRequest } from "../net/upstream.ts";
import { CODECS } from "./dialects/index.ts";
import { asCount, asRecord, asRecords, asText, type Json } from "./dialects/wire.ts";
import type { Provider } from "./endpoint.ts";
import { messages } from "./messages.ts";

/** What a server says of one of its models. */
export interface Listed {
  name: string;
  /** Which program serves it, where that shows. */
  server?: "ollama" | "llama.cpp" | "lmstudio" | "vllm";
  contextTokens?: number;
  maxOutputTokens?: number;
  tools?: boolean;
  reasoning?: boolean;
  /** In memory now, on a server that loads models on demand. */
  isLoaded?: boolean;
}

const LISTING_MS = 5 * SECOND_MS;
const LOADING_MS = 60 * SECOND_MS;
const MAX_LISTING_BYTES = 16 * MIB;
/** A server need not have any of these routes in order to run models. */
const NO_SUCH_ROUTE = [404, 405, 501];
const NOT_FOR_CHAT = /embed|rerank|whisper/i;

/** The chat models of a server, with as much as it will tell about them. */
export async function listModels(provider: Provider): Promise<Listed[]> {
  const query = provider.name === "anthropic" ? { limit: "1000" } : undefined;
  const rows = asRecords((await ask(provider, "/models", { query })).data);
  const models = rows.map(readRow).filter(({ name }) => name !== "" && !NOT_FOR_CHAT.test(name));
  const owners = new Set(rows.map(({ owned_by }) => owned_by));
  if (owners.has("vllm")) return models.map((model) => ({ ...model, server: "vllm" }));
  if (owners.has("llamacpp")) return withLlamaDetails(provider, models);
  if (owners.has("organization_owner")) return withLmStudioDetails(provider, models);
  if (owners.has("library") || provider.name === "ollama" || provider.upstream.url.includes(":11434/")) {
    return withOllamaDetails(provider, models);
  }
  return models;
}

/** Ollama settles a model's context only as it loads it, and then silently drops whatever does not fit. */
export async function loadOllamaModel(provider: Provider, name: string): Promise<void> {
  await ask(provider, "/../api/generate", { json: { model: name, stream: false } }, LOADING_MS).catch(() => {});
}

function readRow(row: Json): Listed {
  const context = row.max_input_tokens ?? row.max_model_len ?? row.context_length ?? row.context_window;
  const adaptive = asRecord(asRecord(asRecord(asRecord(row.capabilities).thinking).types).adaptive).supported;
  return {
    name: asText(row.id),
    contextTokens: asCount(context ?? asRecord(row.meta).n_ctx) || undefined,
    maxOutputTokens: asCount(row.max_tokens) || undefined,
    reasoning: asFlag(adaptive),
  };
}

async function withLlamaDetails(provider: Provider, models: Listed[]): Promise<Listed[]> {
  const props = await askNative(provider, "/props");
  // The context of one slot, which is what a request gets.
  const slotTokens = asCount(asRecord(props.default_generation_settings).n_ctx);
  const tools = asFlag(asRecord(props.chat_template_caps).supports_tool_calls);
  return models.map((model) => ({
    ...model,
    server: "llama.cpp",
    contextTokens: slotTokens || model.contextTokens,
    tools,
  }));
}

async function withLmStudioDetails(provider: Provider, models: Listed[]): Promise<Listed[]> {
  const details = asRecords((await askNative(provider, "/api/v0/models")).data);
  return models.flatMap((model): Listed[] => {
    const own = details.find(({ id }) => id === model.name) ?? {};
    if (own.type === "embeddings") return [];
    // A model without this mark still gets tools, by a prompt of LM Studio's own.
    const tools = includes(own.capabilities, "tool_use") || undefined;
    const contextTokens = asCount(own.loaded_context_length);
    return [{ ...model, server: "lmstudio", contextTokens, tools, isLoaded: own.state === "loaded" }];
  });
}

async function withOllamaDetails(provider: Provider, models: Listed[]): Promise<Listed[]> {
  const running = asRecords((await askNative(provider, "/api/ps")).models);
  const detailed = models.map(async (model): Promise<Listed[]> => {
    const { capabilities, parameters } = await askNative(provider, "/api/show", { model: model.name });
    if (includes(capabilities, "completion") === false) return [];
    const loaded = running.find(({ name }) => name === model.name);
    const configured = Number(/^num_ctx\s+(\d+)/m.exec(asText(parameters))?.[1]) || undefined;
    return [
      {
        ...model,
        server: "ollama",
        contextTokens: asCount(loaded?.context_length) || configured,
        tools: includes(capabilities, "tools"),
        reasoning: includes(capabilities, "thinking"),
        isLoaded: loaded !== undefined,
      },
    ];
  });
  return (await Promise.all(detailed)).flat();
}

/** A server's own API lies beside /v1. It only adds detail, so a failure is an empty answer. */
function askNative(provider: Provider, path: string, json?: Json): Promise<Json> {
  return ask(provider, `/..${path}`, { json }).catch(() => ({}));
}

function ask(
  provider: Provider,
  path: string,
  options: Omit<UpstreamRequest, "signal">,
  ms = LISTING_MS,
): Promise<Json> {
  const { upstream, dialect, key } = provider;
  const message = messages.listing_timed_out({ url: upstream.url });
  // A listing is shared by whoever needs it, so no one caller can cancel it.
  const deadline = { ms, signal: new AbortController().signal, message };
  return withDeadline(deadline, async (signal) => {
    const reply = await upstream.request(path, { ...options, headers: CODECS[dialect].headers(key), signal });
    if (reply.ok) return asRecord(await reply.json(MAX_LISTING_BYTES));
    if (!NO_SUCH_ROUTE.includes(reply.status)) throw statusFailure(upstream.url, reply);
    reply.discard();
    return {};
  });
}

const asFlag = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);
const includes = (list: unknown, word: string): boolean | undefined =>
  Array.isArray(list) ? list.includes(word) : undefined;
