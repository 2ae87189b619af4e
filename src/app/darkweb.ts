import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import * as z from "zod";
import type { Check } from "../core/check.ts";
import { invalidInput, messageOf, systemCode, unavailable } from "../core/problem.ts";
import { decodeSavedText } from "../core/saved-text.ts";
import { workerPool } from "../core/worker-pool.ts";
import { isListening, NO_TOR_ROUTE, parseTorProxy, type TorProxy, torUpstream } from "../net/tor.ts";
import type { Upstream } from "../net/upstream.ts";
import { AHMIA, AHMIA_ONION_URL, AHMIA_OPEN_WEB_URL, ahmia } from "../research/darkweb/ahmia.ts";
import { declaredIndex, IndexDeclaration } from "../research/darkweb/declared-index.ts";
import type { OnionIndex } from "../research/darkweb/onion-index.ts";
import type { ResultPage, ScrapeJob } from "../research/darkweb/result-page.ts";
import { bannedSites } from "../research/darkweb/safety/banned-sites.ts";
import { safetyFilter } from "../research/darkweb/safety/filter.ts";
import { darkwebSearch, HOW_TO_ENABLE } from "../research/darkweb/search.ts";
import { type DarkwebSearchTool, darkwebSearchTool } from "../tools/darkweb-search.ts";
import type { App } from "./app.ts";

interface DarkwebPart {
  tools: { search: DarkwebSearchTool };
  checks(): Promise<Check[]>;
}

const DarkwebSettings = z.strictObject({
  engines: z.array(z.string()).optional(),
  tor_proxy: z.string().optional(),
  open_web_fallback: z.boolean().default(true),
  ahmia_url: z.string().optional(),
  ahmia_onion_url: z.url({ protocol: /^https?$/ }).optional(),
  terms_file: z.string().optional(),
  indexes: z.array(IndexDeclaration).default([]),
});
type DarkwebSettings = z.infer<typeof DarkwebSettings>;

const CHECK_NAME = "Dark-web search";
const DEFAULT_TOR_PROXY = "socks5h://127.0.0.1:9050";

/** A proxy is a way and not a destination, so naming one does not allow a built-in address. */
const OFFLINE_REASON = "Ahmia's built-in onion address is not contacted, because VIGIA_OFFLINE=1";
const OFFLINE_REMEDY =
  "To allow it, set ahmia_onion_url under [darkweb] in config.toml; VIGIA_AHMIA_URL allows an open-web address";

const OFFLINE_ONION: Upstream = {
  url: AHMIA_ONION_URL,
  request: () =>
    Promise.reject(unavailable(`There is no Tor route: ${OFFLINE_REASON}. ${OFFLINE_REMEDY}.`, { rule: NO_TOR_ROUTE })),
};

export async function darkwebPart(app: App): Promise<DarkwebPart> {
  const { variable, staleAfterMs } = app.settings;
  const config = app.settings.section("darkweb", DarkwebSettings);
  const proxy = parseTorProxy(variable("VIGIA_TOR_PROXY") ?? config.tor_proxy ?? DEFAULT_TOR_PROXY, "VIGIA_TOR_PROXY");
  const engines = variable("VIGIA_DARKWEB_ENGINES")?.split(/[\s,]+/) ?? config.engines;
  const indexes = enabledIndexes(knownIndexes(app, config, proxy), engines ?? config.indexes.map(({ name }) => name));
  const banned = bannedSites(app.path("mirrors", "ahmia-banned.json"), staleAfterMs);
  const search = darkwebSearch(indexes, safetyFilter(await readTerms(app, config)), banned);
  return { tools: { search: darkwebSearchTool(search) }, checks: () => checks(indexes, proxy) };
}

function knownIndexes(app: App, config: DarkwebSettings, proxy: TorProxy): OnionIndex[] {
  const { network, settings } = app;
  const scraper = workerPool<ScrapeJob, ResultPage>(join(app.assets, "result-page.worker.js"));
  app.onClose(scraper.close);
  const builtIn = (address: string): string | undefined => (settings.offline ? undefined : address);
  const fallback = (address: string | undefined, setting: string): Upstream | undefined =>
    address && config.open_web_fallback ? network.configured(address, setting) : undefined;

  const onionUrl = config.ahmia_onion_url ?? builtIn(AHMIA_ONION_URL);
  const openWebUrl = settings.variable("VIGIA_AHMIA_URL") ?? config.ahmia_url ?? builtIn(AHMIA_OPEN_WEB_URL);
  const ahmiaRoutes = {
    tor: onionUrl ? torUpstream(onionUrl, proxy) : OFFLINE_ONION,
    openWeb: fallback(openWebUrl, "VIGIA_AHMIA_URL"),
  };
  const declared = config.indexes.map((index) => {
    const tor = torUpstream(new URL(index.url).origin, proxy);
    return declaredIndex(index, { tor, openWeb: fallback(index.open_web_url, "open_web_url") }, scraper.run);
  });
  return [ahmia(ahmiaRoutes, scraper.run), ...declared];
}

function enabledIndexes(known: OnionIndex[], engines: string[]): OnionIndex[] {
  const names = known.map(({ name }) => name);
  const twice = names.find((name, position) => names.indexOf(name) !== position);
  if (twice) throw invalidInput(`Two dark-web indexes are called "${twice}". Rename one under [[darkweb.indexes]].`);
  const wanted = engines.map((name) => name.toLowerCase()).filter(Boolean);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown) {
    throw invalidInput(`No dark-web index is called "${unknown}". Enable ${AHMIA}, or one under [[darkweb.indexes]].`);
  }
  return known.filter(({ name }) => wanted.includes(name));
}

/** A term file that is there, or was named, and cannot be read is an error: the filter never runs with less. */
async function readTerms({ settings }: App, { terms_file }: DarkwebSettings): Promise<string> {
  const path = resolve(settings.home, terms_file ?? "darkweb-terms.txt");
  try {
    return decodeSavedText(await readFile(path));
  } catch (error) {
    if (terms_file === undefined && systemCode(error) === "ENOENT") return "";
    throw invalidInput(`The safety filter's term file cannot be read: ${messageOf(error)}`);
  }
}

async function checks(indexes: OnionIndex[], proxy: TorProxy): Promise<Check[]> {
  if (indexes.length === 0) {
    return [{ name: CHECK_NAME, status: "off", detail: "no index is enabled", remedy: HOW_TO_ENABLE }];
  }
  const heldBack = indexes.filter(({ tor }) => tor === OFFLINE_ONION);
  const overTor = indexes.filter(({ tor }) => tor !== OFFLINE_ONION);
  return [
    ...(heldBack.length > 0 ? [withoutTor(heldBack, OFFLINE_REASON, OFFLINE_REMEDY)] : []),
    ...(overTor.length > 0 ? [await proxyCheck(overTor, proxy)] : []),
  ];
}

async function proxyCheck(indexes: OnionIndex[], proxy: TorProxy): Promise<Check> {
  const place = `${proxy.host}:${proxy.port}`;
  if (!(await isListening(proxy)))
    return withoutTor(indexes, `no Tor at ${place}`, "Start Tor, or set VIGIA_TOR_PROXY");
  const detail = `${namesOf(indexes)}; a proxy listens at ${place}, and only a search proves a route`;
  return { name: CHECK_NAME, status: "ok", detail };
}

function withoutTor(indexes: OnionIndex[], reason: string, remedy: string): Check {
  const fallsBack = indexes.some(({ openWeb }) => openWeb);
  const detail = `${namesOf(indexes)}; ${reason}${fallsBack ? ", so queries go over the open web" : ""}`;
  return { name: CHECK_NAME, status: fallsBack ? "warning" : "failed", detail, remedy };
}

function namesOf(indexes: OnionIndex[]): string {
  return indexes.map(({ name }) => name).join(", ");
}
