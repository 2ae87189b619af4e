import type { Ledger } from "../accounts/ledger.ts";
import { MINUTE_MS, SECOND_MS } from "../core/limits.ts";
import { nearest } from "../core/nearest.ts";
import { Failure, unavailable } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { modelAt } from "./client.ts";
import type { Discovery } from "./discovery.ts";
import type { Endpoint } from "./endpoint.ts";
import { loadOllamaModel } from "./listing.ts";
import { messages } from "./messages.ts";
import type { ModelCatalogue } from "./model.ts";

export interface EndpointCatalogue extends ModelCatalogue {
  find(name?: string): Promise<Endpoint>;
  /** Like `find`, for a model that is about to be called: Ollama loads it first, to tell how large its context is. */
  ready(name?: string): Promise<Endpoint>;
  /** Asks the servers again. */
  refresh(): Promise<Discovery>;
}

/** After this the servers are asked again, in the background, so that no call waits for it. */
const REFRESH_AFTER_MS = MINUTE_MS;
/** When a model is missing they are asked at once, as someone may just have started it, but at most this often. */
const RETRY_AFTER_MS = SECOND_MS;
const NAMES_SHOWN = 8;

export function createCatalogue(
  discover: () => Promise<Discovery>,
  defaultName: string | undefined,
  ledger: Ledger | null,
): EndpointCatalogue {
  let latest: { discovery: Discovery; at: number } | undefined;
  let running: Promise<Discovery> | undefined;
  // An older Ollama tells nothing even then, and is not asked again with every call.
  const loaded = new WeakSet<Endpoint>();

  function refresh(): Promise<Discovery> {
    running ??= discover()
      .then((found) => {
        latest = { discovery: withOutages(found, latest?.discovery), at: performance.now() };
        return latest.discovery;
      })
      .finally(() => {
        running = undefined;
      });
    return running;
  }

  async function discoveryWith(name: string | undefined): Promise<Discovery> {
    if (!latest) return refresh();
    const age = performance.now() - latest.at;
    if (!pick(latest.discovery, name) && age > RETRY_AFTER_MS) return refresh();
    if (age > REFRESH_AFTER_MS) refresh().catch(() => {});
    return latest.discovery;
  }

  async function find(name = defaultName): Promise<Endpoint> {
    const found = await discoveryWith(name);
    const endpoint = pick(found, name);
    if (endpoint) return endpoint;
    throw found.endpoints.length === 0 || name === undefined ? noModel(found) : unknownModel(name, found);
  }

  async function ready(name?: string): Promise<Endpoint> {
    const endpoint = await find(name);
    const { info, provider, upstreamName } = endpoint;
    const isUnsized = info.provider === "ollama" && info.context_tokens === null && !provider.isVigia;
    if (!isUnsized || loaded.has(endpoint)) return endpoint;
    await loadOllamaModel(provider, upstreamName);
    const sized = pick(await refresh(), info.id) ?? endpoint;
    loaded.add(sized);
    return sized;
  }

  return {
    find,
    ready,
    refresh,
    async list() {
      const found = await discoveryWith(defaultName);
      const first = pick(found, defaultName);
      return found.endpoints.toSorted((a, b) => Number(b === first) - Number(a === first)).map(({ info }) => info);
    },
    get: async (name) => modelAt(await ready(name), ledger),
  };
}

function pick({ endpoints }: Discovery, name: string | undefined): Endpoint | undefined {
  if (name === undefined) return endpoints[0];
  const typed = name.trim().toLowerCase();
  // People leave out Ollama's default tag and the date of an Anthropic model.
  const isMeant = ({ info: { id } }: Endpoint): boolean =>
    [id, id.replace(/(:latest|-\d{8})$/, "")].some((form) => form.toLowerCase() === typed);
  return endpoints.find(({ info }) => info.id === name) ?? endpoints.find(isMeant);
}

/**
 * Keeps the models of a server that has stopped answering. A call to one then says that it is down, where otherwise a
 * conversation meant for a local model would go to the next in the list, which may be a hosted one.
 */
function withOutages(found: Discovery, before: Discovery | undefined): Discovery {
  const answering = new Set(found.endpoints.map(({ provider }) => provider));
  // A declared model is there without a listing too, but only a listing tells its context.
  const endpoints = found.endpoints.map((endpoint) => {
    const isUnlisted = found.faults.some(({ provider }) => provider === endpoint.provider);
    return (isUnlisted && before && pick(before, endpoint.info.id)) || endpoint;
  });
  const faults = [...found.faults];
  for (const [place, endpoint] of before?.endpoints.entries() ?? []) {
    const { provider, info } = endpoint;
    if (answering.has(provider) || pick(found, info.id)) continue;
    endpoints.splice(place, 0, endpoint);
    if (faults.some((fault) => fault.provider === provider)) continue;
    faults.push({ provider, message: messages.no_longer_listed({ url: provider.upstream.url }) });
  }
  return { endpoints, faults };
}

function noModel({ faults }: Discovery): Failure {
  const causes = faults.map(({ message }) => message);
  return unavailable(messages.none_connected({ causes, remedy: messages.how_to_connect() }), { rule: "no_model" });
}

function unknownModel(name: string, { endpoints }: Discovery): Failure {
  const ids = endpoints.map(({ info }) => info.id);
  const [meant] = nearest(name, ids);
  const shown = excerpt(name, 80);
  const message = meant
    ? messages.misspelt_model({ name: shown, meant })
    : messages.unknown_model({ name: shown, models: ids.slice(0, NAMES_SHOWN), has_more: ids.length > NAMES_SHOWN });
  return new Failure("not_found", message, { rule: "model_not_found" });
}
