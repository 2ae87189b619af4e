import * as z from "zod";
import { parseInput } from "../core/input.ts";
import { SECOND_MS } from "../core/limits.ts";
import { invalidInput } from "../core/problem.ts";
import { isExposed, type Site } from "../server/site.ts";
import type { App } from "./app.ts";

const Address = { host: z.string().trim().min(1).optional(), port: z.int().min(0).max(65_535).optional() };
const LogLevel = z.enum(["info", "warn", "error", "silent"]);
const ServerSettings = z.strictObject({
  ...Address,
  public_url: z.string().optional(),
  log_level: LogLevel.optional(),
  shutdown_seconds: z.number().min(0).max(3600).default(20),
});

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 7341;

/** Where the server listens and how it is addressed: from the flags, else the settings. */
export function siteOf({ settings }: App, flags: unknown): { site: Site; port: number } {
  const file = settings.section("server", ServerSettings);
  const { host = file.host ?? DEFAULT_HOST, port = file.port ?? DEFAULT_PORT } = parseInput(z.object(Address), flags);
  const typed = settings.variable("VIGIA_PUBLIC_URL") ?? file.public_url;
  const publicUrl = typed === undefined ? undefined : URL.parse(typed);
  if (publicUrl === null || (publicUrl && (!/^https?:$/.test(publicUrl.protocol) || publicUrl.pathname !== "/"))) {
    throw invalidInput(
      "VIGIA_PUBLIC_URL must be an http or https address with no path, such as https://vigia.example.org",
    );
  }
  return { site: { host, publicUrl }, port };
}

/** A team's server logs each request. One that only its owner can reach stays quiet. */
export function logLevelOf({ settings }: App, site: Site): z.infer<typeof LogLevel> {
  const { VIGIA_LOG_LEVEL: level } = parseInput(z.object({ VIGIA_LOG_LEVEL: LogLevel.optional() }), {
    VIGIA_LOG_LEVEL: settings.variable("VIGIA_LOG_LEVEL"),
  });
  return level ?? settings.section("server", ServerSettings).log_level ?? (isExposed(site) ? "info" : "warn");
}

export function shutdownGraceMs({ settings }: App): number {
  return settings.section("server", ServerSettings).shutdown_seconds * SECOND_MS;
}
