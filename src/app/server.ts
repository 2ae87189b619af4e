import { join } from "node:path";
import { VERSION } from "../core/version.ts";
import type { Route } from "../server/route.ts";
import { accountRoutes } from "../server/routes/account.ts";
import { advisoriesRoutes } from "../server/routes/advisories.ts";
import { auditRoutes } from "../server/routes/audit.ts";
import { chatRoutes } from "../server/routes/chat.ts";
import { cveRoutes } from "../server/routes/cve.ts";
import { filesRoutes } from "../server/routes/files.ts";
import { kbRoutes } from "../server/routes/kb.ts";
import { mcpRoutes } from "../server/routes/mcp.ts";
import { modelsRoutes } from "../server/routes/models.ts";
import { statusRoutes } from "../server/routes/status.ts";
import { webRoutes } from "../server/routes/web.ts";
import type { Status, SyncState } from "../server/schema.ts";
import { type RunningServer, startServer } from "../server/server.ts";
import { isLoopback, type Site } from "../server/site.ts";
import { accountsPart } from "./accounts.ts";
import { advisoriesPart } from "./advisories.ts";
import type { App } from "./app.ts";
import { auditPart } from "./audit.ts";
import { chatPart } from "./chat.ts";
import { runChecks } from "./checks.ts";
import { cvePart } from "./cve.ts";
import { filesPart } from "./files.ts";
import { guardsOf } from "./guards.ts";
import { kbPart } from "./kb.ts";
import { mcpBackends } from "./mcp.ts";
import { MIRROR_NAMES, mirrorOf } from "./mirrors.ts";
import { modelsPart } from "./models.ts";
import { NO_SYNC, scheduleSyncs } from "./sync-schedule.ts";
import { webPart } from "./web.ts";

export interface ServeOptions {
  site: Site;
  port: number;
  /** Whether to keep the mirrors fresh. */
  sync: boolean;
  log(message: string): void;
}

/** Starts the server, which runs until the app closes. */
export async function serve(app: App, { site, port, sync, log }: ServeOptions): Promise<RunningServer> {
  const onBug = (error: unknown): void => log(error instanceof Error ? (error.stack ?? error.message) : String(error));
  const exposed = !isLoopback(site.host) || site.publicUrl !== undefined;
  (await app.use(filesPart)).serve({ exposed, onError: onBug });

  let syncState = NO_SYNC;
  const server = await startServer({
    site,
    port,
    accounts: await app.use(accountsPart),
    routes: await routesOf(app, site, () => statusOf(app, syncState)),
    webAppFolder: join(app.assets, "ui"),
    onBug,
  });
  app.onClose(server.close);
  if (sync) syncState = scheduleSyncs(app, log);
  return server;
}

async function routesOf(app: App, site: Site, status: () => Promise<Status>): Promise<Route[]> {
  const guards = guardsOf(app);
  return [
    ...cveRoutes(await app.use(cvePart), guards),
    ...advisoriesRoutes(await app.use(advisoriesPart), guards),
    ...auditRoutes(await app.use(auditPart), guards),
    ...kbRoutes(await app.use(kbPart), guards),
    ...webRoutes(await app.use(webPart), guards),
    ...filesRoutes(await app.use(filesPart)),
    ...modelsRoutes(await app.use(modelsPart)),
    ...chatRoutes(await app.use(chatPart)),
    ...mcpRoutes(await mcpBackends(app, null)),
    ...accountRoutes(await app.use(accountsPart), site),
    ...statusRoutes(status),
  ];
}

async function statusOf(app: App, sync: SyncState): Promise<Status> {
  const mirrors = await Promise.all(
    MIRROR_NAMES.map(async (name) => ({
      name,
      // A mirror that cannot be opened shows among the checks.
      sources: await mirrorOf(app, name)
        .then((mirror) => mirror.sources())
        .catch(() => []),
    })),
  );
  return { version: VERSION, offline: app.settings.offline, mirrors, sync, checks: await runChecks(app) };
}
