import type { Network } from "../net/network.ts";
import type { Declared, ModelSources } from "./discovery.ts";
import type { Provider } from "./endpoint.ts";
import { candidateProviders, environmentProvider, hostedWithKeys, namedProvider } from "./providers.ts";
import type { ModelEntry, ModelSettings } from "./settings.ts";

/** Once the operator names a model or a server, nothing else is offered: a model without prices escapes every budget. */
export function modelSources(settings: ModelSettings, network: Network): ModelSources {
  const providers = new Map<string, Provider>();
  const provider = (id: string): Provider => {
    const found = providers.get(id) ?? namedProvider(id, settings, network);
    providers.set(id, found);
    return found;
  };
  const declared = Object.entries(settings.catalogue).map(([id, entry]) =>
    declaredModel(id, entry, provider(entry.provider)),
  );

  const own = environmentProvider(settings, network);
  if (own) {
    const name = settings.environment.model;
    if (name === undefined) return { declared, candidates: [], offered: [own] };
    const model = { upstreamName: name, ...declared.find(({ id }) => id === name), id: name, provider: own };
    return { declared: [model, ...declared.filter(({ id }) => id !== name)], candidates: [], offered: [] };
  }
  if (declared.length > 0) return { declared, candidates: [], offered: [] };

  const names = new Set([...Object.keys(settings.providers), ...(settings.offline ? [] : hostedWithKeys(settings))]);
  return { declared, candidates: candidateProviders(settings, network), offered: [...names].map(provider) };
}

function declaredModel(id: string, entry: ModelEntry, provider: Provider): Declared {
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
