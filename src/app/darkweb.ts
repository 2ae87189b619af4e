import { join } from "node:path";
import type { Check } from "../core/check.ts";
import { workerPool } from "../core/worker-pool.ts";
import { parseTorProxy } from "../net/tor.ts";
import { darkwebChecks } from "../research/darkweb/checks.ts";
import { enabledIndexes } from "../research/darkweb/enabled-indexes.ts";
import type { ResultPage, ScrapeJob } from "../research/darkweb/result-page.ts";
import { bannedSites } from "../research/darkweb/safety/banned-sites.ts";
import { safetyFilter } from "../research/darkweb/safety/filter.ts";
import { readTermFile } from "../research/darkweb/safety/term-file.ts";
import { darkwebSearch } from "../research/darkweb/search.ts";
import { DarkwebSettings } from "../research/darkweb/settings.ts";
import { type DarkwebSearchTool, darkwebSearchTool } from "../tools/darkweb-search.ts";
import type { App } from "./app.ts";

interface DarkwebPart {
  tools: { search: DarkwebSearchTool };
  checks(): Promise<Check[]>;
}

export async function darkwebPart(app: App): Promise<DarkwebPart> {
  const { home, offline, staleAfterMs } = app.settings;
  const settings = darkwebSettings(app);
  const proxy = parseTorProxy(settings.tor_proxy, "VIGIA_TOR_PROXY");
  const scraper = workerPool<ScrapeJob, ResultPage>(join(app.assets, "result-page.worker.js"));
  app.onClose(scraper.close);
  const indexes = enabledIndexes(settings, { proxy, network: app.network, offline, scrape: scraper.run });
  const banned = bannedSites(app.path("mirrors", "ahmia-banned.json"), staleAfterMs);
  const search = darkwebSearch(indexes, safetyFilter(await readTermFile(home, settings.terms_file)), banned);
  return { tools: { search: darkwebSearchTool(search) }, checks: () => darkwebChecks(indexes, proxy) };
}

function darkwebSettings({ settings: { section, variable } }: App): DarkwebSettings {
  const table = section("darkweb", DarkwebSettings);
  return {
    ...table,
    tor_proxy: variable("VIGIA_TOR_PROXY") ?? table.tor_proxy,
    engines: variable("VIGIA_DARKWEB_ENGINES")?.split(/[\s,]+/) ?? table.engines,
    ahmia_url: variable("VIGIA_AHMIA_URL") ?? table.ahmia_url,
  };
}
