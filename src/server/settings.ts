import * as z from "zod";
import { parseInput } from "../core/input.ts";
import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { isExposed, type Site } from "./site.ts";

const Address = { host: z.string().trim().min(1).optional(), port: z.int().min(0).max(65_535).optional() };
const LogLevel = z.enum(["info", "warn", "error", "silent"]);
export type LogLevel = z.infer<typeof LogLevel>;

/** The `[server]` table of the configuration. */
export const ServerSettings = z.strictObject({
  ...Address,
  public_url: z.string().optional(),
  log_level: LogLevel.optional(),
  shutdown_seconds: z.number().min(0).max(3600).default(20),
});
export type ServerSettings = z.infer<typeof ServerSettings>;

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 7341;

/** Where the server listens and how it is addressed: from the flags, else the settings. */
export function chosenSite(settings: ServerSettings, flags: unknown): { site: Site; port: number } {
  const given = parseInput(z.object(Address), flags);
  const { host = settings.host ?? DEFAULT_HOST, port = settings.port ?? DEFAULT_PORT } = given;
  const publicUrl = settings.public_url === undefined ? undefined : URL.parse(settings.public_url);
  if (publicUrl === null || (publicUrl && (!/^https?:$/.test(publicUrl.protocol) || publicUrl.pathname !== "/"))) {
    throw invalidInput(messages.invalid_public_url());
  }
  return { site: { host, publicUrl }, port };
}

/** Unless told otherwise, a team's server logs each request, and one that only its owner can reach stays quiet. */
export function chosenLogLevel(settings: ServerSettings, variable: string | undefined, site: Site): LogLevel {
  const given = parseInput(z.object({ VIGIA_LOG_LEVEL: LogLevel.optional() }), { VIGIA_LOG_LEVEL: variable });
  return given.VIGIA_LOG_LEVEL ?? settings.log_level ?? (isExposed(site) ? "info" : "warn");
}
