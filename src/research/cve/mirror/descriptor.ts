import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Check } from "../../../core/check.ts";
import { lazy } from "../../../core/lazy.ts";
import type { Source } from "../../../core/source.ts";
import type { MirrorDescriptor, OpenMirror } from "../../../mirrors/descriptor.ts";
import { freshnessCheck } from "../../../mirrors/freshness.ts";
import { messages } from "../../../mirrors/messages.ts";
import { type Cves, createCves } from "../cves.ts";
import { messages as cveMessages } from "../messages.ts";
import { CVE_FEEDS } from "./feeds.ts";
import { openMirrorReader } from "./reader.ts";

export interface CveMirror extends OpenMirror {
  cves: Cves;
}

export const cveMirror: MirrorDescriptor<CveMirror> = {
  title: messages.title({ source: "cve" }),
  folders: CVE_FEEDS,

  async open(host) {
    const { staleAfterMs } = host.settings;
    const path = host.path("mirrors", "cve.db");
    const mirror = openMirrorReader(path, staleAfterMs);
    host.onClose(mirror.close);
    let cweNames: Record<string, string> | undefined;
    const cves = createCves({
      mirror,
      staleAfterMs,
      live: lazy(async () => (await import("./services.ts")).liveCveSources(host)),
      cweNames() {
        cweNames ??= JSON.parse(readFileSync(join(host.assets, "cwe-names.json"), "utf8"));
        return cweNames ?? {};
      },
    });
    return {
      cves,
      sources: cves.sources,
      async checks() {
        // A look-up reads the addresses only when it needs one, so a typo under [cve] could otherwise lie unseen.
        (await import("./services.ts")).liveSites(host);
        return cves.sources().map(checkOf);
      },
      sync: async (options) => (await import("./start-sync.ts")).syncCveMirror(host, path, options),
      probes: async () => (await import("./probes.ts")).cveProbes(host),
    };
  },
};

function checkOf(source: Source): Check {
  // That detail ends in the command which the check gives as its remedy.
  const isOnlyDue = source.detail === cveMessages.out_of_date().text;
  return freshnessCheck("cve", source, { fault: isOnlyDue ? messages.out_of_date() : undefined });
}
