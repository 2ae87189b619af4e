import { join } from "node:path";
import * as z from "zod";
import type { Check, Probe } from "../core/check.ts";
import { unavailable } from "../core/problem.ts";
import { workerPool } from "../core/worker-pool.ts";
import { type Pages, pagesClient } from "../net/pages.ts";
import type { PageContent, PageJob } from "../research/web/extract/page-text.ts";
import { brave } from "../research/web/providers/brave.ts";
import type { SearchProvider } from "../research/web/providers/provider.ts";
import { searxng } from "../research/web/providers/searxng.ts";
import { tavily } from "../research/web/providers/tavily.ts";
import { wikipedia } from "../research/web/providers/wikipedia.ts";
import { pageReader } from "../research/web/reader.ts";
import { webSearch } from "../research/web/search.ts";
import { type ReadUrlTool, readUrlTool } from "../tools/read-url.ts";
import { type WebSearchTool, webSearchTool } from "../tools/web-search.ts";
import type { App } from "./app.ts";

interface WebPart {
  tools: { search: WebSearchTool; read: ReadUrlTool };
  checks(): Promise<Check[]>;
}

const WebSettings = z.strictObject({
  search: z.boolean().default(true),
  searxng_url: z.string().optional(),
  brave_url: z.string().optional(),
  tavily_url: z.string().optional(),
  wikipedia_url: z.string().optional(),
});

const READER_IS_OFF = "The page reader is off, because VIGIA_OFFLINE=1.";
const OFFLINE_PAGES: Pages = { get: () => Promise.reject(unavailable(READER_IS_OFF, { rule: "offline" })) };

export async function webPart(app: App): Promise<WebPart> {
  const { offline, variable } = app.settings;
  const providers = searchProviders(app);
  const hasProxy = ["HTTPS_PROXY", "HTTP_PROXY"].some((name) => variable(name) ?? variable(name.toLowerCase()));

  const extractor = workerPool<PageJob, PageContent>(join(app.assets, "page.worker.js"));
  app.onClose(extractor.close);
  const pages = offline ? OFFLINE_PAGES : pagesClient({ hasProxy });
  const reader = pageReader({ pages, rates: app.rates, extract: extractor.run });

  return {
    tools: { search: webSearchTool(webSearch(providers)), read: readUrlTool(reader) },
    checks: async () => [searchCheck(app, providers), readerCheck(offline, hasProxy)],
  };
}

export function searchProbes(app: App): Probe[] {
  return searchProviders(app).map((provider) => ({
    service: provider.name,
    passes: async (signal) => (await provider.search("log4j", signal)).hits.length > 0,
  }));
}

/** An operator who chose a provider never has a query sent to one that they did not choose. */
function searchProviders({ settings, network }: App): SearchProvider[] {
  const config = settings.section("web", WebSettings);
  if (!config.search) return [];
  const searxngUrl = settings.variable("VIGIA_SEARXNG_URL") ?? config.searxng_url;
  const braveKey = settings.variable("BRAVE_API_KEY");
  const tavilyKey = settings.variable("TAVILY_API_KEY");
  const braveSite = network.service("https://api.search.brave.com", config.brave_url, "[web] brave_url");
  const tavilySite = network.service("https://api.tavily.com", config.tavily_url, "[web] tavily_url");
  const wikipediaSite = network.service("https://en.wikipedia.org", config.wikipedia_url, "[web] wikipedia_url");

  const chosen: SearchProvider[] = [];
  if (searxngUrl) chosen.push(searxng(network.configured(searxngUrl, "VIGIA_SEARXNG_URL")));
  if (braveKey) chosen.push(brave(braveSite, braveKey));
  if (tavilyKey) chosen.push(tavily(tavilySite, tavilyKey));
  return chosen.length > 0 ? chosen : [tavily(tavilySite), wikipedia(wikipediaSite)];
}

function searchCheck({ settings }: App, providers: SearchProvider[]): Check {
  const name = "Web search";
  const names = providers.map((provider) => provider.name);
  if (names.length === 0) return { name, status: "off", detail: "switched off under [web] in config.toml" };
  const { brave_url, tavily_url, wikipedia_url } = settings.section("web", WebSettings);
  const ownAddress: Record<string, string | undefined> = {
    brave: brave_url,
    tavily: tavily_url,
    "tavily-keyless": tavily_url,
    wikipedia: wikipedia_url,
  };
  if (settings.offline && !names.some((provider) => provider === "searxng" || ownAddress[provider])) {
    return { name, status: "off", detail: "VIGIA_OFFLINE=1", remedy: "Set VIGIA_SEARXNG_URL to a SearXNG of your own" };
  }
  const detail = `queries are sent to ${names.join(", then ")}`;
  if (!names.includes("wikipedia")) return { name, status: "ok", detail };
  return { name, status: "warning", detail, remedy: "Set VIGIA_SEARXNG_URL, BRAVE_API_KEY or TAVILY_API_KEY" };
}

function readerCheck(offline: boolean, hasProxy: boolean): Check {
  const name = "Page reader";
  if (offline) return { name, status: "off", detail: "VIGIA_OFFLINE=1" };
  if (!hasProxy) return { name, status: "ok", detail: "reads public sites directly" };
  const remedy = "Allow direct connections to ports 80 and 443";
  return { name, status: "warning", detail: "a web proxy is set, which the reader cannot use", remedy };
}
