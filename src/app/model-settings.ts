import * as z from "zod";
import { invalidInput } from "../core/problem.ts";
import type { Declared, ModelSources } from "../models/discovery.ts";
import type { Provider } from "../models/endpoint.ts";
import { DIALECTS, type Dialect } from "../models/model.ts";
import type { App } from "./app.ts";

const Price = z.number().min(0).max(100_000);

const ModelEntry = z.strictObject({
  provider: z.string(),
  upstream_name: z.string().min(1).optional(),
  context_tokens: z.int().min(256).optional(),
  max_output_tokens: z.int().min(1).optional(),
  tools: z.boolean().optional(),
  reasoning: z.boolean().optional(),
  prices: z
    .strictObject({ input: Price, cached_input: Price.optional(), cache_write: Price.optional(), output: Price })
    .optional(),
});

const Section = z.strictObject({
  default: z.string().optional(),
  candidates: z.array(z.string()).optional(),
  providers: z
    .record(
      z.string(),
      z.strictObject({ url: z.string().optional(), api: z.enum(DIALECTS).optional(), key_env: z.string().optional() }),
    )
    .default({}),
  catalogue: z.record(z.string(), ModelEntry).default({}),
});
type Section = z.infer<typeof Section>;

/** OPENAI_BASE_URL and ANTHROPIC_BASE_URL are not read: people set those to point other programs at vigia. */
const HOSTED = new Map<string, { url: string; api: Dialect; keyEnv: string }>([
  ["anthropic", { url: "https://api.anthropic.com/v1", api: "messages", keyEnv: "ANTHROPIC_API_KEY" }],
  ["openai", { url: "https://api.openai.com/v1", api: "responses", keyEnv: "OPENAI_API_KEY" }],
]);

const LOCAL = new Map([
  ["ollama", "127.0.0.1:11434"],
  ["llamacpp", "127.0.0.1:9931"],
  ["lmstudio", "127.0.0.1:1234"],
  ["vllm", "127.0.0.1:8000"],
]);
const OLDER_LLAMA_CPP = "127.0.0.1:8080";

/** Once the operator names a model or a server, nothing else is offered: a model without prices escapes every budget. */
export function readModelSettings(app: App): { sources: ModelSources; defaultName: string | undefined } {
  const { variable, section, env, offline } = app.settings;
  const config = section("models", Section);
  const name = variable("VIGIA_MODEL");
  const defaultName = name ?? config.default;
  const providers = new Map<string, Provider>();
  const provider = (id: string): Provider => {
    const found = providers.get(id) ?? namedProvider(app, config, id);
    providers.set(id, found);
    return found;
  };
  const declared = Object.entries(config.catalogue).map(([id, entry]) =>
    declaredModel(id, entry, provider(entry.provider)),
  );

  const own = environmentProvider(app);
  if (own && name === undefined) return { sources: { declared, candidates: [], offered: [own] }, defaultName };
  if (own && name !== undefined) {
    const model = { upstreamName: name, ...declared.find(({ id }) => id === name), id: name, provider: own };
    return {
      sources: { declared: [model, ...declared.filter(({ id }) => id !== name)], candidates: [], offered: [] },
      defaultName,
    };
  }
  if (declared.length > 0) return { sources: { declared, candidates: [], offered: [] }, defaultName };

  // Read from `env`, because here an empty value means something: look nowhere.
  const addresses = env.VIGIA_MODEL_CANDIDATES?.split(/[\s,]+/).filter(Boolean) ?? config.candidates;
  const candidates = (addresses ?? [...LOCAL.values(), OLDER_LLAMA_CPP]).map((address) => ({
    name: "local",
    dialect: "chat" as const,
    upstream: app.network.configured(baseUrl(address), "VIGIA_MODEL_CANDIDATES"),
    key: undefined,
  }));
  const withKeys = offline ? [] : [...HOSTED].filter(([, { keyEnv }]) => variable(keyEnv)).map(([id]) => id);
  const offered = [...new Set([...Object.keys(config.providers), ...withKeys])].map(provider);
  return { sources: { declared, candidates, offered }, defaultName };
}

function environmentProvider({ settings: { variable }, network }: App): Provider | undefined {
  const url = variable("VIGIA_MODEL_URL");
  if (url === undefined) return undefined;
  const api = variable("VIGIA_MODEL_API") ?? "chat";
  const dialect = DIALECTS.find((name) => name === api.toLowerCase());
  if (!dialect) throw invalidInput(`VIGIA_MODEL_API must be one of: ${DIALECTS.join(", ")}.`);
  const upstream = network.configured(baseUrl(url), "VIGIA_MODEL_URL");
  const [hosted] = [...HOSTED].find(([, known]) => known.url === upstream.url) ?? [];
  return { name: hosted ?? "custom", dialect, upstream, key: variable("VIGIA_MODEL_KEY") };
}

function namedProvider({ settings, network }: App, config: Section, name: string): Provider {
  const own = config.providers[name];
  const hosted = HOSTED.get(name);
  const setting = `models.providers.${name}.url`;
  const address = own?.url ?? LOCAL.get(name);
  const url = address && baseUrl(address);
  const keyEnv = own?.key_env ?? hosted?.keyEnv;
  const common = { name, dialect: own?.api ?? hosted?.api ?? "chat", key: keyEnv && settings.variable(keyEnv) };
  if (hosted) return { ...common, upstream: network.service(hosted.url, url, setting) };
  if (url) return { ...common, upstream: network.configured(url, setting) };
  const known = [...HOSTED.keys(), ...LOCAL.keys()].join(", ");
  throw invalidInput(
    `${settings.configPath}: the provider "${name}" needs ${setting}. Only these do without: ${known}.`,
  );
}

function declaredModel(id: string, entry: z.infer<typeof ModelEntry>, provider: Provider): Declared {
  const { prices } = entry;
  return {
    id,
    provider,
    upstreamName: entry.upstream_name ?? id,
    contextTokens: entry.context_tokens,
    maxOutputTokens: entry.max_output_tokens,
    tools: entry.tools,
    reasoning: entry.reasoning,
    prices: prices && {
      ...prices,
      cached_input: prices.cached_input ?? prices.input,
      cache_write: prices.cache_write ?? prices.input,
    },
  };
}

/** Understands a bare host and port, an address without /v1, and the address of a route itself. */
function baseUrl(address: string): string {
  const url = URL.parse(/^[^/]+:\d+(\/|$)/.test(address) ? `http://${address}` : address);
  if (!url) return address;
  url.pathname = url.pathname.replace(/\/(chat\/completions|responses|messages)\/?$/, "").replace(/^\/$/, "/v1");
  return url.href;
}
