import { join } from "node:path";
import * as z from "zod";
import type { Check, Probe } from "../core/check.ts";
import { unavailable } from "../core/problem.ts";
import type { Source } from "../core/source.ts";
import type { SyncOptions } from "../core/sync.ts";
import { counted } from "../core/text.ts";
import { urlFeed } from "../net/feed.ts";
import { isServed } from "../net/is-served.ts";
import type { Upstream } from "../net/upstream.ts";
import { BUILT_IN_COLLECTION } from "../research/kb/collection-format.ts";
import { openCollections } from "../research/kb/collections.ts";
import type { SourceInfo } from "../research/kb/holdings.ts";
import { type KnowledgeBase, knowledgeBase } from "../research/kb/knowledge-base.ts";
import type { KbPaths } from "../research/kb/paths.ts";
import { summariseSources } from "../research/kb/source-summary.ts";
import type { Origin } from "../research/kb/sync.ts";
import type { Added, AddRequest } from "../research/kb/team/add.ts";
import { removeTeamSource } from "../research/kb/team/store.ts";
import { kbReadTool } from "../tools/kb-read.ts";
import { kbSearchTool } from "../tools/kb-search.ts";
import type { App } from "./app.ts";
import { feedFrom, syncSettings } from "./feeds.ts";

const KbSettings = z.strictObject({ archives_url: z.string().optional(), files_url: z.string().optional() });

export interface KbPart {
  tools: { search: ReturnType<typeof kbSearchTool>; read: ReturnType<typeof kbReadTool> };
  kb: KnowledgeBase;
  sources(): Source[];
  sync(options: SyncOptions): Promise<void>;
  checks(): Promise<Check[]>;
  add(request: AddRequest): Promise<Added>;
  remove(source: string): Promise<void>;
}

export async function kbPart(app: App): Promise<KbPart> {
  const settings = app.settings.section("kb", KbSettings);
  const paths: KbPaths = {
    builtIn: join(app.assets, BUILT_IN_COLLECTION),
    mirror: app.path("mirrors", "kb.db"),
    teamFolder: app.path("kb"),
    teamIndex: app.path("cache", "kb-team.db"),
  };
  const collections = openCollections(paths);
  app.onClose(() => collections.close());
  await collections.refresh();
  const kb = knowledgeBase(collections, app.settings.staleAfterMs);

  function originOf(from: string | undefined): Origin {
    if (from !== undefined) return { copies: feedFrom(app, from, "kb") };
    if (app.settings.offline && settings.archives_url === undefined && settings.files_url === undefined) {
      throw unavailable("GitHub was not contacted, because VIGIA_OFFLINE=1. To load copies, use --from.", {
        rule: "offline",
      });
    }
    const { archives, singleFiles } = gitHub(app);
    const { retryWaitsMs } = syncSettings(app);
    return { archives: urlFeed(archives, retryWaitsMs), singleFiles: urlFeed(singleFiles, retryWaitsMs) };
  }

  return {
    tools: { search: kbSearchTool(kb), read: kbReadTool(kb) },
    kb,
    sources: () => kb.sources().map(({ state }) => state),
    async sync({ from, ...options }) {
      const { syncKb } = await import("../research/kb/sync.ts");
      await syncKb({
        ...options,
        origin: originOf(from),
        mirrorPath: paths.mirror,
        downloads: app.path("downloads", "kb"),
      });
    },
    checks: async () => checksOf(kb.sources()),
    async add(request) {
      const { addTeamSource } = await import("../research/kb/team/add.ts");
      const added = await addTeamSource(paths.teamFolder, request);
      await collections.refresh();
      return added;
    },
    async remove(source) {
      const { teamSourceName } = await import("../research/kb/team/add.ts");
      await removeTeamSource(paths.teamFolder, teamSourceName(source));
      await collections.refresh();
    },
  };
}

function gitHub(app: App): { archives: Upstream; singleFiles: Upstream } {
  const settings = app.settings.section("kb", KbSettings);
  return {
    archives: app.network.service("https://codeload.github.com", settings.archives_url, "[kb] archives_url"),
    singleFiles: app.network.service("https://raw.githubusercontent.com", settings.files_url, "[kb] files_url"),
  };
}

export async function kbProbes(app: App): Promise<Probe[]> {
  const { KB_SOURCES } = await import("../research/kb/sources.ts");
  const { archives, singleFiles } = gitHub(app);
  return KB_SOURCES.map(({ id, repo, commit, paths }) => ({
    service: id,
    passes: (signal) =>
      typeof paths === "string"
        ? isServed(singleFiles, `/${repo}/${commit}/${paths}`, signal)
        : isServed(archives, `/${repo}/tar.gz/${commit}`, signal),
  }));
}

function checksOf(sources: readonly SourceInfo[]): Check[] {
  const name = "Knowledge base";
  const loaded = sources.filter(({ documents }) => documents > 0);
  const documents = loaded.reduce((sum, source) => sum + source.documents, 0);
  const troubled = summariseSources(sources.map(({ state }) => state)).filter(
    ({ status, detail }) => status !== "ok" || detail,
  );
  return [
    { name, status: "ok", detail: `${counted(documents, "document")} from ${counted(loaded.length, "source")}` },
    ...troubled.map(
      ({ name: names, status, detail }): Check => ({
        name,
        status: status === "failed" ? "failed" : "warning",
        detail: status === "missing" ? `not loaded: ${names}` : `${names}: ${detail ?? status}`,
        remedy: "vigia sync kb",
      }),
    ),
  ];
}
