import { defineMessages } from "../core/message.ts";
import { counted, grouped } from "../core/text.ts";

const CONTEXT_REMEDIES = {
  ollama: "Start Ollama with OLLAMA_CONTEXT_LENGTH=32768.",
  "llama.cpp": "Start llama-server with -c 32768 or more for each slot.",
  lmstudio: "Load the model with a context length of 32768 or more.",
  vllm: "Start vLLM with --max-model-len 32768 or more.",
};

export const messages = defineMessages("models", {
  how_to_connect: () =>
    "Start Ollama, llama.cpp, LM Studio or vLLM on this machine, or set OPENAI_API_KEY or ANTHROPIC_API_KEY, or set VIGIA_MODEL_URL (ending in /v1) and VIGIA_MODEL for any other server.",
  none_connected: ({ causes, remedy }: { causes: string[]; remedy: string }) =>
    ["No model is connected.", ...causes, remedy].join(" "),
  misspelt_model: ({ name, meant }: { name: string; meant: string }) =>
    `There is no model called "${name}". Did you mean "${meant}"?`,
  unknown_model: ({ name, models, has_more }: { name: string; models: string[]; has_more: boolean }) =>
    `There is no model called "${name}". The models are: ${models.join(", ")}${has_more ? ", and more: see vigia models" : ""}.`,
  none_listed: ({ url }: { url: string }) => `${url} lists no models. Name one in VIGIA_MODEL or in the catalogue.`,
  listing_timed_out: ({ url }: { url: string }) => `${url} did not answer in time.`,
  no_longer_listed: ({ url }: { url: string }) => `${url} no longer lists its models.`,
  small_context: ({
    model,
    tokens,
    server,
  }: {
    model: string;
    tokens: number;
    server: keyof typeof CONTEXT_REMEDIES | null;
  }) =>
    `${model} has a context of ${grouped(tokens)} tokens, under 16k, so tool results and history will be cut short. ` +
    (server ? CONTEXT_REMEDIES[server] : "Give it a larger one if you can."),
  no_tool_calling: ({ model }: { model: string }) =>
    `${model} cannot call tools, so it answers from memory and looks nothing up. Choose a model that can.`,
  too_long_for_ollama: ({ model, tokens, context_tokens }: { model: string; tokens: number; context_tokens: number }) =>
    `The conversation, of about ${grouped(tokens)} tokens, does not fit the ${grouped(context_tokens)} of ${model}. Shorten it, or start Ollama with a larger OLLAMA_CONTEXT_LENGTH.`,
  team_key_refused: ({ url }: { url: string }) => `${url} refused the key. Sign in again: vigia login`,
  not_a_vigia_server: ({ url, status }: { url: string; status: number }) =>
    `${url} did not list its models (HTTP ${status}). Is it a vigia server?`,
  unknown_dialect: ({ dialects }: { dialects: readonly string[] }) =>
    `VIGIA_MODEL_API must be one of: ${dialects.join(", ")}.`,
  provider_needs_url: ({
    path,
    provider,
    setting,
    known,
  }: {
    path: string;
    provider: string;
    setting: string;
    known: string[];
  }) => `${path}: the provider "${provider}" needs ${setting}. Only these do without: ${known.join(", ")}.`,
});

/** `said` is the server's own explanation, cut short and without the key. It is empty where there was none. */
type Report = { model: string; said: string };

const quoted = (said: string): string => (said ? ` It said: ${said}` : "");

export const upstreamMessages = defineMessages("model_server", {
  unreachable: ({ model, url, cause }: { model: string; url: string; cause: string }) =>
    `${model} cannot be reached. ${cause} Check that its server is running at ${url}.`,
  key_refused: ({ model, status, provider }: { model: string; status: number; provider: string }) =>
    `The server of ${model} refused vigia's key (HTTP ${status}). The operator should check the key for "${provider}".`,
  no_credit: ({ provider, said }: { provider: string; said: string }) =>
    `The operator's account at "${provider}" has no credit left.${quoted(said)}`,
  context_overflow: ({ model, said }: Report) =>
    `The conversation does not fit the context of ${model}. Shorten it, or give the model a larger context.${quoted(said)}`,
  tools_unsupported: ({ model, said }: Report) =>
    `${model} cannot call tools. Choose a model that can, or start its server with tool calling on.${quoted(said)}`,
  reasoning_refused: ({ model, said }: Report) =>
    `${model} does not take back the earlier reasoning in this conversation. Send it without.${quoted(said)}`,
  model_not_served: ({ model, said, url, dialect }: Report & { url: string; dialect: string }) =>
    `${url} does not serve ${model} in the "${dialect}" dialect. Check the model's name, its dialect, and that the URL ends in /v1.${quoted(said)}`,
  limiting: ({ model, said, status }: Report & { status: number }) =>
    `The server of ${model} is limiting requests (HTTP ${status}).${quoted(said)}`,
  failed: ({ model, said, status }: Report & { status: number }) =>
    `The server of ${model} failed (HTTP ${status}).${quoted(said)}`,
  redirected: ({ url, status }: { url: string; status: number }) =>
    `${url} answered with a redirect (HTTP ${status}). Configure the address that it points to.`,
  refused: ({ model, said }: Report) => `${model} refused the request.${quoted(said)}`,
  reply_cut_short: ({ model }: { model: string }) => `The reply of ${model} ended before it was complete. Try again.`,
  not_a_reply: ({ model }: { model: string }) => `The server of ${model} sent something that is not a model's reply.`,
});

export const checkMessages = defineMessages("models_check", {
  model: () => "Model",
  server: () => "Model server",
  none_connected: () => "No model is connected.",
  connected: ({ model, url, tokens, others }: { model: string; url: string; tokens: number | null; others: number }) =>
    `${model} at ${url}, ${tokens === null ? "context size unknown" : `${grouped(tokens)} tokens of context`}` +
    (others > 0 ? `; ${counted(others, "other model")}` : ""),
  check_server: ({ url }: { url: string }) => `Check that ${url} is up, and that its key is set if it needs one.`,
  set_default: () => "Set VIGIA_MODEL, or default in [models], to a name from: vigia models",
});
