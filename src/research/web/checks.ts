import { type Check, check, type Probe } from "../../core/check.ts";
import { checkMessages as messages } from "./messages.ts";
import type { SearchProvider } from "./providers/provider.ts";
import type { WebSettings } from "./settings.ts";

export function webChecks(settings: WebSettings, providers: readonly SearchProvider[]): Check[] {
  return [searchCheck(settings, providers), readerCheck(settings)];
}

export function providerProbe(provider: SearchProvider): Probe {
  return {
    service: provider.name,
    passes: async (signal) => (await provider.search("log4j", signal)).hits.length > 0,
  };
}

function searchCheck(settings: WebSettings, providers: readonly SearchProvider[]): Check {
  const name = messages.search();
  const names = providers.map((provider) => provider.name);
  if (names.length === 0) return check(name, "off", messages.switched_off());
  const ownAddress: Record<string, string | undefined> = {
    searxng: settings.searxng_url,
    brave: settings.brave_url,
    tavily: settings.tavily_url,
    "tavily-keyless": settings.tavily_url,
    wikipedia: settings.wikipedia_url,
  };
  if (settings.offline && !names.some((provider) => ownAddress[provider])) {
    return check(name, "off", messages.offline(), messages.set_searxng());
  }
  const detail = messages.providers({ providers: names });
  return names.includes("wikipedia")
    ? check(name, "warning", detail, messages.set_provider())
    : check(name, "ok", detail);
}

function readerCheck({ offline, hasProxy }: WebSettings): Check {
  const name = messages.reader();
  if (offline) return check(name, "off", messages.offline());
  if (!hasProxy) return check(name, "ok", messages.reads_directly());
  return check(name, "warning", messages.proxy_unusable(), messages.allow_direct());
}
