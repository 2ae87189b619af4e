import { invalidInput, unavailable } from "../../core/problem.ts";
import type { Network } from "../../net/network.ts";
import { NO_TOR_ROUTE, type TorProxy, torUpstream } from "../../net/tor.ts";
import type { Upstream } from "../../net/upstream.ts";
import { AHMIA, AHMIA_ONION_URL, AHMIA_OPEN_WEB_URL, ahmia } from "./ahmia.ts";
import { declaredIndex } from "./declared-index.ts";
import { messages } from "./messages.ts";
import type { OnionIndex, Scrape } from "./onion-index.ts";
import type { DarkwebSettings } from "./settings.ts";

interface IndexNeeds {
  proxy: TorProxy;
  network: Network;
  offline: boolean;
  scrape: Scrape;
}

/** Ahmia's route under VIGIA_OFFLINE=1. A proxy is a way and not a destination, so naming one does not allow it. */
export const OFFLINE_ONION: Upstream = {
  url: AHMIA_ONION_URL,
  async request() {
    const message = messages.no_route({ cause: messages.ahmia_offline(), remedy: messages.allow_ahmia() });
    throw unavailable(message, { rule: NO_TOR_ROUTE });
  },
};

/** Those that `engines` names or, without it, those that the operator declared. Ahmia is never enabled by default. */
export function enabledIndexes(settings: DarkwebSettings, needs: IndexNeeds): OnionIndex[] {
  const known = knownIndexes(settings, needs);
  const names = known.map(({ name }) => name);
  const twice = names.find((name, position) => names.indexOf(name) !== position);
  if (twice) throw invalidInput(messages.duplicate_index({ name: twice }));
  const engines = settings.engines ?? settings.indexes.map(({ name }) => name);
  const wanted = engines.map((name) => name.toLowerCase()).filter(Boolean);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown) throw invalidInput(messages.unknown_index({ name: unknown, built_in: AHMIA }));
  return known.filter(({ name }) => wanted.includes(name));
}

function knownIndexes(settings: DarkwebSettings, { proxy, network, offline, scrape }: IndexNeeds): OnionIndex[] {
  const builtIn = (address: string): string | undefined => (offline ? undefined : address);
  const fallback = (address: string | undefined, setting: string): Upstream | undefined =>
    address && settings.open_web_fallback ? network.configured(address, setting) : undefined;

  const onionUrl = settings.ahmia_onion_url ?? builtIn(AHMIA_ONION_URL);
  const ahmiaRoutes = {
    tor: onionUrl ? torUpstream(onionUrl, proxy) : OFFLINE_ONION,
    openWeb: fallback(settings.ahmia_url ?? builtIn(AHMIA_OPEN_WEB_URL), "VIGIA_AHMIA_URL"),
  };
  const declared = settings.indexes.map((index) => {
    const tor = torUpstream(new URL(index.url).origin, proxy);
    return declaredIndex(index, { tor, openWeb: fallback(index.open_web_url, "open_web_url") }, scrape);
  });
  return [ahmia(ahmiaRoutes, scrape), ...declared];
}
