import { existsSync } from "node:fs";
import { chooseServer } from "../accounts/login/choose-server.ts";
import { deleteLogin, type Login, writeLogin } from "../accounts/login/login-file.ts";
import type { Upstream } from "../net/upstream.ts";
import type { App } from "./app.ts";

const LOGIN_FILE = "login.json";

/** A team's server, which the CLI, the agent and `vigia mcp` then use in place of local data. */
export interface RemoteServer {
  site: Upstream;
  key: string;
}

export function remoteServer(app: App): RemoteServer | null {
  const given = { url: app.settings.variable("VIGIA_URL"), key: app.settings.variable("VIGIA_API_KEY") };
  return chooseServer(given, app.path(LOGIN_FILE), (url, setting) => app.network.configured(url, setting));
}

/** Asks for no key and reads no login, so that it holds while those are still being set up. */
export function usesRemoteServer(app: App): boolean {
  return app.settings.variable("VIGIA_URL") !== undefined || existsSync(app.path(LOGIN_FILE));
}

export function saveLogin(app: App, login: Login): void {
  writeLogin(app.path(LOGIN_FILE), login);
}

/** Whether there was one. */
export function removeLogin(app: App): boolean {
  return deleteLogin(app.path(LOGIN_FILE));
}
