import type { Network } from "../../../net/network.ts";
import type { WebSettings } from "../settings.ts";
import { brave } from "./brave.ts";
import type { SearchProvider } from "./provider.ts";
import { searxng } from "./searxng.ts";
import { tavily } from "./tavily.ts";
import { wikipedia } from "./wikipedia.ts";

/** In the order of asking. An operator who chose a provider never has a query sent to one that they did not choose. */
export function chosenProviders(settings: WebSettings, network: Network): SearchProvider[] {
  const { search, searxng_url, braveKey, tavilyKey } = settings;
  if (!search) return [];
  const braveSite = network.service("https://api.search.brave.com", settings.brave_url, "[web] brave_url");
  const tavilySite = network.service("https://api.tavily.com", settings.tavily_url, "[web] tavily_url");
  const wikipediaSite = network.service("https://en.wikipedia.org", settings.wikipedia_url, "[web] wikipedia_url");

  const chosen: SearchProvider[] = [];
  if (searxng_url) chosen.push(searxng(network.configured(searxng_url, "VIGIA_SEARXNG_URL")));
  if (braveKey) chosen.push(brave(braveSite, braveKey));
  if (tavilyKey) chosen.push(tavily(tavilySite, tavilyKey));
  return chosen.length > 0 ? chosen : [tavily(tavilySite), wikipedia(wikipediaSite)];
}
