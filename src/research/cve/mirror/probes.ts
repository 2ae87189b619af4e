import type { Probe } from "../../../core/check.ts";
import type { MirrorHost } from "../../../mirrors/descriptor.ts";
import { urlFeed } from "../../../net/feed.ts";
import { isServed } from "../../../net/is-served.ts";
import type { LiveCache } from "../live/cache.ts";
import { fromCveProgram, liveSources } from "../live/live.ts";
import { factsFromNvd } from "../record/from-nvd.ts";
import { cveService, liveSites } from "./services.ts";

/** Log4Shell, which every one of these services knows. */
const ID = "CVE-2021-44228";

const NO_CACHE: LiveCache = {
  fetch: async (_name, _freshMs, load) => ({ value: await load(), fetchedAt: new Date().toISOString() }),
  close() {},
};

export function cveProbes(host: MirrorHost): Probe[] {
  const sites = liveSites(host);
  const live = liveSources(sites, NO_CACHE, 0);
  const nvdFeed = urlFeed(cveService(host, "nvd_feeds_url").site, []);
  const epssFeed = cveService(host, "epss_feeds_url").site;
  return [
    {
      service: "NVD API",
      passes: async (signal) => factsFromNvd((await sites.nvd.page({ cveIds: ID }, signal)).items[0])?.id === ID,
    },
    {
      service: "NVD feeds",
      passes: async (signal) =>
        /^sha256:[0-9a-f]{64}$/im.test((await nvdFeed.text("nvdcve-2.0-modified.meta", signal)) ?? ""),
    },
    { service: "cve.org", passes: async (signal) => (await fromCveProgram(sites.cveProgram, ID, signal)) !== null },
    { service: "EPSS API", passes: async (signal) => (await live.epss(ID, signal)).value !== null },
    { service: "EPSS feed", passes: (signal) => isServed(epssFeed, "/epss_scores-current.csv.gz", signal) },
    { service: "CISA KEV", passes: async (signal) => (await live.kev(ID, signal)).value !== null },
  ];
}
