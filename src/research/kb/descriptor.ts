import { join } from "node:path";
import * as z from "zod";
import { type Check, check, type Probe } from "../../core/check.ts";
import { messageIn } from "../../core/message.ts";
import { unavailable } from "../../core/problem.ts";
import type { Source } from "../../core/source.ts";
import type { MirrorDescriptor, MirrorHost, OpenMirror } from "../../mirrors/descriptor.ts";
import { feedFrom, syncSettings } from "../../mirrors/feeds.ts";
import { messages as mirrorMessages } from "../../mirrors/messages.ts";
import { urlFeed } from "../../net/feed.ts";
import { isServed } from "../../net/is-served.ts";
import type { Upstream } from "../../net/upstream.ts";
import { BUILT_IN_COLLECTION } from "./collection-format.ts";
import { openCollections } from "./collections.ts";
import { messages } from "./descriptor-messages.ts";
import type { SourceInfo } from "./holdings.ts";
import { type KnowledgeBase, knowledgeBase } from "./knowledge-base.ts";
import { messages as kbMessages } from "./messages.ts";
import type { KbPaths } from "./paths.ts";
import { summariseSources } from "./source-summary.ts";
import { KB_SOURCES } from "./sources.ts";
import type { Origin } from "./sync.ts";
import type { Added, AddRequest } from "./team/add.ts";
import { removeTeamSource } from "./team/store.ts";

const FOLDER = "kb";

const KbSettings = z.strictObject({ archives_url: z.string().optional(), files_url: z.string().optional() });
type KbSettings = z.infer<typeof KbSettings>;

export interface KbMirror extends OpenMirror {
  kb: KnowledgeBase;
  add(request: AddRequest): Promise<Added>;
  remove(source: string): Promise<void>;
}

export const kbMirror: MirrorDescriptor<KbMirror> = {
  title: messages.title(),
  folders: [FOLDER],

  async open(host) {
    const config = host.settings.section("kb", KbSettings);
    const paths: KbPaths = {
      builtIn: join(host.assets, BUILT_IN_COLLECTION),
      mirror: host.path("mirrors", "kb.db"),
      teamFolder: host.path("kb"),
      teamIndex: host.path("cache", "kb-team.db"),
    };
    const collections = openCollections(paths);
    host.onClose(() => collections.close());
    await collections.refresh();
    const kb = knowledgeBase(collections, host.settings.staleAfterMs);

    return {
      kb,
      sources: () => kb.sources().map(({ state }) => state),
      checks: async () => checksOf(kb.sources()),
      async sync({ from, ...options }) {
        const { syncKb } = await import("./sync.ts");
        const origin = originOf(host, config, from);
        await syncKb({ ...options, origin, mirrorPath: paths.mirror, downloads: host.path("downloads", "kb") });
      },
      probes: async () => probesOf(gitHub(host, config)),
      async add(request) {
        const { addTeamSource } = await import("./team/add.ts");
        const added = await addTeamSource(paths.teamFolder, request);
        await collections.refresh();
        return added;
      },
      async remove(source) {
        const { teamSourceName } = await import("./team/add.ts");
        await removeTeamSource(paths.teamFolder, teamSourceName(source));
        await collections.refresh();
      },
    };
  },
};

interface GitHub {
  archives: Upstream;
  singleFiles: Upstream;
}

function gitHub({ network }: MirrorHost, config: KbSettings): GitHub {
  return {
    archives: network.service("https://codeload.github.com", config.archives_url, "[kb] archives_url"),
    singleFiles: network.service("https://raw.githubusercontent.com", config.files_url, "[kb] files_url"),
  };
}

function originOf(host: MirrorHost, config: KbSettings, from: string | undefined): Origin {
  if (from !== undefined) return { copies: feedFrom(host, from, FOLDER) };
  if (host.settings.offline && config.archives_url === undefined && config.files_url === undefined) {
    throw unavailable(messages.offline(), { rule: "offline" });
  }
  const { archives, singleFiles } = gitHub(host, config);
  const { retryWaitsMs } = syncSettings(host);
  return { archives: urlFeed(archives, retryWaitsMs), singleFiles: urlFeed(singleFiles, retryWaitsMs) };
}

function probesOf({ archives, singleFiles }: GitHub): Probe[] {
  return KB_SOURCES.map(({ id, repo, commit, paths }) => ({
    service: id,
    passes: (signal) =>
      typeof paths === "string"
        ? isServed(singleFiles, `/${repo}/${commit}/${paths}`, signal)
        : isServed(archives, `/${repo}/tar.gz/${commit}`, signal),
  }));
}

/** There are many sources, so one line counts those that work, and those with the same trouble share a line. */
function checksOf(sources: readonly SourceInfo[]): Check[] {
  const loaded = sources.filter(({ documents }) => documents > 0);
  const documents = loaded.reduce((sum, source) => sum + source.documents, 0);
  const troubled = summariseSources(sources.map(({ state }) => state)).filter(
    ({ status, detail }) => status !== "ok" || detail,
  );
  return [
    check(kbMirror.title, "ok", messages.holds({ documents, sources: loaded.length })),
    ...troubled.map(troubleCheck),
  ];
}

function troubleCheck(source: Source): Check {
  const { name: names, status } = source;
  const cause = messageIn(source, "detail");
  const isOnlyDue = source.detail === kbMessages.out_of_date().text;
  const trouble = cause && !isOnlyDue ? messages.troubled({ names, cause }) : messages.stale({ names });
  return check(
    kbMirror.title,
    status === "failed" ? "failed" : "warning",
    status === "missing" ? messages.not_loaded({ names }) : trouble,
    mirrorMessages.sync_command({ mirror: "kb" }),
  );
}
