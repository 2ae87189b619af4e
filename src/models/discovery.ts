import { allWorded, type Message } from "../core/message.ts";
import { explanationOf } from "../core/problem.ts";
import type { Endpoint, Provider } from "./endpoint.ts";
import { type Listed, listModels } from "./listing.ts";
import { messages } from "./messages.ts";
import type { ModelInfo, Prices } from "./model.ts";

/** A model that the operator named. What they leave out is asked of its server. */
export interface Declared {
  id: string;
  provider: Provider;
  upstreamName: string;
  contextTokens?: number;
  maxOutputTokens?: number;
  tools?: boolean;
  reasoning?: boolean;
  prices?: Prices;
}

/** Where models come from, in order of preference. */
export interface ModelSources {
  declared: Declared[];
  /** Addresses at which a server may be running. Silence there is no fault. */
  candidates: Provider[];
  /** Servers whose every model is offered. */
  offered: Provider[];
}

export interface Discovery {
  endpoints: Endpoint[];
  /** Servers that should have listed their models and did not. */
  faults: { provider: Provider; message: Message }[];
}

/** Below this, vigia's tool definitions and one or two results leave no room for a conversation. */
const SMALL_CONTEXT_TOKENS = 16_000;

export async function discoverModels({ declared, candidates, offered }: ModelSources): Promise<Discovery> {
  const faults: Discovery["faults"] = [];
  const providers = new Set([...declared.map(({ provider }) => provider), ...candidates, ...offered]);
  const listings = new Map<Provider, Listed[]>();
  await Promise.all(
    [...providers].map(async (provider) => {
      try {
        const listing = await listModels(provider);
        listings.set(provider, listing);
        if (listing.length === 0 && offered.includes(provider)) {
          faults.push({ provider, message: messages.none_listed({ url: provider.upstream.url }) });
        }
      } catch (error) {
        if (!candidates.includes(provider)) faults.push({ provider, message: explanationOf(error) });
      }
    }),
  );

  const endpoints = declared.map((model) => endpointOf(model, listedAs(model, listings.get(model.provider) ?? [])));
  for (const provider of [...candidates, ...offered]) {
    for (const listed of bestFirst(provider, listings.get(provider) ?? [])) {
      const isTaken = endpoints.some(({ info }) => info.id === listed.name);
      const id = isTaken ? `${listed.name}@${new URL(provider.upstream.url).host}` : listed.name;
      endpoints.push(endpointOf({ id, provider, upstreamName: listed.name }, listed));
    }
  }
  return { endpoints, faults };
}

function listedAs({ upstreamName }: Declared, listing: readonly Listed[]): Listed | undefined {
  const named = listing.find(({ name }) => name === upstreamName || name === `${upstreamName}:latest`);
  // llama-server answers to any name with the one model that it has.
  return named ?? (listing.length === 1 && listing[0]?.server === "llama.cpp" ? listing[0] : undefined);
}

/** OpenAI lists every model it has: those for speech and images, and those that bring a search tool of their own. */
const OPENAI_CHAT_MODEL = /^(gpt-\d|o\d)(?!.*(audio|realtime|image|transcribe|tts|instruct|search))/;
const OPENAI_WITHOUT_REASONING = /^gpt-[34]|-chat/;

function bestFirst(provider: Provider, listing: readonly Listed[]): Listed[] {
  const ranked = (models: readonly Listed[], rank: (model: Listed) => number): Listed[] =>
    models.toSorted((a, b) => rank(b) - rank(a));
  if (provider.name === "openai") {
    const forChat = listing.filter(({ name }) => OPENAI_CHAT_MODEL.test(name));
    return ranked(forChat, ({ name }) => Number(/^gpt-(\d+(?:\.\d+)?)$/.exec(name)?.[1] ?? 0));
  }
  // Anthropic lists its newest first, and Sonnet is its general-purpose line.
  if (provider.name === "anthropic") return ranked(listing, ({ name }) => Number(name.includes("sonnet")));
  return ranked(listing, ({ tools, isLoaded }) => (tools === false ? 0 : 2) + Number(isLoaded ?? false));
}

function endpointOf(model: Declared, listed: Listed | undefined): Endpoint {
  const { id, provider, upstreamName } = model;
  const isHosted = provider.name === "openai" || provider.name === "anthropic";
  const facts = {
    id,
    provider: listed?.server ?? provider.name,
    dialect: provider.dialect,
    context_tokens: model.contextTokens ?? listed?.contextTokens ?? null,
    max_output_tokens: model.maxOutputTokens ?? listed?.maxOutputTokens ?? null,
    tools: model.tools ?? listed?.tools ?? (isHosted || null),
    prices: model.prices ?? null,
  };
  const byName = !(provider.name === "openai" && OPENAI_WITHOUT_REASONING.test(upstreamName));
  return {
    info: { ...facts, ...allWorded("warnings", warningsFor(facts, listed?.server)) },
    provider,
    upstreamName,
    takesReasoningEffort: model.reasoning ?? listed?.reasoning ?? byName,
  };
}

function warningsFor({ id, context_tokens, tools }: Omit<ModelInfo, "warnings">, server: Listed["server"]): Message[] {
  const warnings: Message[] = [];
  if (context_tokens !== null && context_tokens < SMALL_CONTEXT_TOKENS) {
    warnings.push(messages.small_context({ model: id, tokens: context_tokens, server: server ?? null }));
  }
  if (tools === false) warnings.push(messages.no_tool_calling({ model: id }));
  return warnings;
}
