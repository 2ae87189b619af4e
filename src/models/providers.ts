import { invalidInput } from "../core/problem.ts";
import type { Network } from "../net/network.ts";
import type { Provider } from "./endpoint.ts";
import { messages } from "./messages.ts";
import { DIALECTS, type Dialect } from "./model.ts";
import type { ModelSettings } from "./settings.ts";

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

/** The server at VIGIA_MODEL_URL, if that is set. */
export function environmentProvider({ environment }: ModelSettings, network: Network): Provider | undefined {
  const { url, api = "chat", key } = environment;
  if (url === undefined) return undefined;
  const dialect = DIALECTS.find((name) => name === api.toLowerCase());
  if (!dialect) throw invalidInput(messages.unknown_dialect({ dialects: DIALECTS }));
  const upstream = network.configured(baseUrl(url), "VIGIA_MODEL_URL");
  const [hosted] = [...HOSTED].find(([, known]) => known.url === upstream.url) ?? [];
  return { name: hosted ?? "custom", dialect, upstream, key };
}

/** A provider that vigia knows or the configuration describes. What the configuration says of it wins. */
export function namedProvider(name: string, settings: ModelSettings, network: Network): Provider {
  const own = settings.providers[name];
  const hosted = HOSTED.get(name);
  const setting = `models.providers.${name}.url`;
  const address = own?.url ?? LOCAL.get(name);
  const url = address && baseUrl(address);
  const keyEnv = own?.key_env ?? hosted?.keyEnv;
  const common = { name, dialect: own?.api ?? hosted?.api ?? "chat", key: keyEnv && settings.keyIn(keyEnv) };
  if (hosted) return { ...common, upstream: network.service(hosted.url, url, setting) };
  if (url) return { ...common, upstream: network.configured(url, setting) };
  const known = [...HOSTED.keys(), ...LOCAL.keys()];
  throw invalidInput(messages.provider_needs_url({ path: settings.configPath, provider: name, setting, known }));
}

/** A team's server, through its raw routes. */
export function vigiaProvider(url: string, key: string, network: Network): Provider {
  const upstream = network.configured(`${url.replace(/\/+$/, "")}/v1`, "VIGIA_URL");
  return { name: "vigia", dialect: "chat", upstream, key, isVigia: true };
}

/** Where a server may be running: the operator's addresses, else the usual ports of this machine. */
export function candidateProviders({ candidates }: ModelSettings, network: Network): Provider[] {
  return (candidates ?? [...LOCAL.values(), OLDER_LLAMA_CPP]).map((address) => ({
    name: "local",
    dialect: "chat",
    upstream: network.configured(baseUrl(address), "VIGIA_MODEL_CANDIDATES"),
    key: undefined,
  }));
}

/** The names of the hosted providers whose usual variable holds a key. */
export function hostedWithKeys({ keyIn }: ModelSettings): string[] {
  return [...HOSTED].filter(([, { keyEnv }]) => keyIn(keyEnv)).map(([name]) => name);
}

/** Understands a bare host and port, an address without /v1, and the address of a route itself. */
function baseUrl(address: string): string {
  const url = URL.parse(/^[^/]+:\d+(\/|$)/.test(address) ? `http://${address}` : address);
  if (!url) return address;
  url.pathname = url.pathname.replace(/\/(chat\/completions|responses|messages)\/?$/, "").replace(/^\/$/, "/v1");
  return url.href;
}
