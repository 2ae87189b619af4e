import { SECOND_MS } from "../core/limits.ts";
import { chosenLogLevel, chosenSite, type LogLevel, ServerSettings } from "../server/settings.ts";
import type { Site } from "../server/site.ts";
import type { App } from "./app.ts";

export function siteOf(app: App, flags: unknown): { site: Site; port: number } {
  return chosenSite(serverSettings(app), flags);
}

export function logLevelOf(app: App, site: Site): LogLevel {
  return chosenLogLevel(serverSettings(app), app.settings.variable("VIGIA_LOG_LEVEL"), site);
}

export function shutdownGraceMs(app: App): number {
  return serverSettings(app).shutdown_seconds * SECOND_MS;
}

function serverSettings({ settings }: App): ServerSettings {
  const table = settings.section("server", ServerSettings);
  return { ...table, public_url: settings.variable("VIGIA_PUBLIC_URL") ?? table.public_url };
}
