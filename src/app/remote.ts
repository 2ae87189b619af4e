import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { isRecord } from "../core/input.ts";
import { invalidInput } from "../core/problem.ts";
import { decodeSavedText } from "../core/saved-text.ts";
import type { Upstream } from "../net/upstream.ts";
import type { App } from "./app.ts";

const LOGIN_FILE = "login.json";
const LOGIN_VERSION = 1;

/** A team's server, which the CLI, the agent and `vigia mcp` then use in place of local data. */
export interface RemoteServer {
  site: Upstream;
  key: string;
}

interface Login {
  url: string;
  key: string;
}

/** The environment wins over `vigia login`. A saved key goes only to the server that it was saved for. */
export function remoteServer(app: App): RemoteServer | null {
  const url = app.settings.variable("VIGIA_URL");
  const key = app.settings.variable("VIGIA_API_KEY");
  if (url === undefined) {
    const login = savedLogin(app);
    return login && { site: app.network.configured(login.url, app.path(LOGIN_FILE)), key: key ?? login.key };
  }
  const site = app.network.configured(serverAddress(url), "VIGIA_URL");
  if (key !== undefined) return { site, key };
  const login = savedLogin(app);
  if (login?.url === site.url) return { site, key: login.key };
  throw invalidInput("VIGIA_URL is set but VIGIA_API_KEY is not. Set it to a key of that server, or run: vigia login");
}

/** Asks for no key and reads no login, so that it holds while those are still being set up. */
export function usesRemoteServer(app: App): boolean {
  return app.settings.variable("VIGIA_URL") !== undefined || existsSync(app.path(LOGIN_FILE));
}

/** Understands a bare host, and an address copied with the path of the API, of MCP or of a sign-in link. */
export function serverAddress(typed: string): string {
  const text = typed.trim();
  const scheme = isLoopbackName(URL.parse(`http://${text}`)?.hostname ?? "") ? "http://" : "https://";
  const url = URL.parse(text.includes("://") ? text : scheme + text);
  return url ? url.origin + url.pathname.replace(/\/(v1|mcp|sign-in)\/?$/, "") : text;
}

export function isLoopbackName(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** In a file that only the user can read. It is a new file each time, so an old one's mode does not carry over. */
export function saveLogin(app: App, login: Login): void {
  const draft = app.path(`${LOGIN_FILE}.${crypto.randomUUID()}`);
  mkdirSync(app.settings.home, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, `${JSON.stringify({ version: LOGIN_VERSION, ...login }, null, 2)}\n`, {
      mode: 0o600,
      flag: "wx",
    });
    renameSync(draft, app.path(LOGIN_FILE));
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Whether there was one. */
export function removeLogin(app: App): boolean {
  const existed = existsSync(app.path(LOGIN_FILE));
  rmSync(app.path(LOGIN_FILE), { force: true });
  return existed;
}

function savedLogin(app: App): Login | null {
  const path = app.path(LOGIN_FILE);
  if (!existsSync(path)) return null;
  let saved: unknown;
  try {
    saved = JSON.parse(decodeSavedText(readFileSync(path)));
  } catch {
    // The parser's message would quote the key.
  }
  if (
    isRecord(saved) &&
    saved.version === LOGIN_VERSION &&
    typeof saved.url === "string" &&
    typeof saved.key === "string"
  ) {
    return { url: saved.url, key: saved.key };
  }
  const fault = isRecord(saved) && Number(saved.version) > LOGIN_VERSION ? "for a newer release" : "damaged";
  throw invalidInput(`${path} is ${fault}. Run "vigia login URL" again, or "vigia logout".`);
}
