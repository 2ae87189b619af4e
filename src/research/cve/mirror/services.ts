import * as z from "zod";
import type { MirrorHost } from "../../../mirrors/descriptor.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { liveCache } from "../live/cache.ts";
import { type LiveSites, type LiveSources, liveSources } from "../live/live.ts";
import { type NvdApi, nvdApi } from "../live/nvd-api.ts";

const BUILT_IN = {
  nvd_api_url: "https://services.nvd.nist.gov/rest/json/cves/2.0",
  nvd_feeds_url: "https://nvd.nist.gov/feeds/json/cve/2.0",
  cve_api_url: "https://cveawg.mitre.org/api",
  epss_api_url: "https://api.first.org/data/v1/epss",
  epss_feeds_url: "https://epss.empiricalsecurity.com",
  kev_feeds_url: "https://www.cisa.gov/sites/default/files/feeds",
};
type Address = keyof typeof BUILT_IN;

const CveSettings = z.partialRecord(z.enum(Object.keys(BUILT_IN) as Address[]), z.string());

/** One of the outside services: `[cve] nvd_api_url` in the file, or VIGIA_NVD_API_URL, and so on. */
export function cveService(host: MirrorHost, address: Address): { site: Upstream; isBuiltIn: boolean } {
  const variable = `VIGIA_${address.toUpperCase()}`;
  const override = host.settings.variable(variable) ?? host.settings.section("cve", CveSettings)[address];
  return { site: host.network.service(BUILT_IN[address], override, variable), isBuiltIn: override === undefined };
}

export function nvdApiOf(host: MirrorHost): NvdApi {
  return nvdApi(cveService(host, "nvd_api_url").site, host.settings.variable("NVD_API_KEY"));
}

export function liveCveSources(host: MirrorHost): LiveSources {
  const cache = liveCache(host.path("mirrors", "cve-cache.db"));
  host.onClose(cache.close);
  return liveSources(liveSites(host), cache, host.settings.staleAfterMs);
}

export function liveSites(host: MirrorHost): LiveSites {
  return {
    nvd: nvdApiOf(host),
    cveProgram: cveService(host, "cve_api_url").site,
    epssApi: cveService(host, "epss_api_url").site,
    kev: cveService(host, "kev_feeds_url").site,
  };
}
