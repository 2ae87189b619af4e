import { join } from "node:path";
import type { Check, Probe } from "../core/check.ts";
import { workerPool } from "../core/worker-pool.ts";
import { OFFLINE_PAGES, pagesClient } from "../net/pages.ts";
import { providerProbe, webChecks } from "../research/web/checks.ts";
import type { PageContent, PageJob } from "../research/web/extract/page-text.ts";
import { chosenProviders } from "../research/web/providers/choice.ts";
import { pageReader } from "../research/web/reader.ts";
import { webSearch } from "../research/web/search.ts";
import { type WebSettings, WebTable } from "../research/web/settings.ts";
import { type ReadUrlTool, readUrlTool } from "../tools/read-url.ts";
import { type WebSearchTool, webSearchTool } from "../tools/web-search.ts";
import type { App } from "./app.ts";

interface WebPart {
  tools: { search: WebSearchTool; read: ReadUrlTool };
  checks(): Promise<Check[]>;
}

export async function webPart(app: App): Promise<WebPart> {
  const settings = webSettings(app);
  const providers = chosenProviders(settings, app.network);

  const extractor = workerPool<PageJob, PageContent>(join(app.assets, "page.worker.js"));
  app.onClose(extractor.close);
  const pages = settings.offline ? OFFLINE_PAGES : pagesClient(settings);
  const reader = pageReader({ pages, rates: app.rates, extract: extractor.run });

  return {
    tools: { search: webSearchTool(webSearch(providers)), read: readUrlTool(reader) },
    checks: async () => webChecks(settings, providers),
  };
}

export function searchProbes(app: App): Probe[] {
  return chosenProviders(webSettings(app), app.network).map(providerProbe);
}

function webSettings({ settings: { section, variable, offline } }: App): WebSettings {
  const table = section("web", WebTable);
  return {
    ...table,
    searxng_url: variable("VIGIA_SEARXNG_URL") ?? table.searxng_url,
    braveKey: variable("BRAVE_API_KEY"),
    tavilyKey: variable("TAVILY_API_KEY"),
    offline,
    hasProxy: ["HTTPS_PROXY", "HTTP_PROXY"].some((name) => variable(name) ?? variable(name.toLowerCase())),
  };
}
