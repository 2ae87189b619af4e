import { invalidInput } from "../../core/problem.ts";
import { serverAddress } from "./address.ts";
import { type Login, readLogin } from "./login-file.ts";
import { messages } from "./messages.ts";

/**
 * The environment wins over `vigia login`. A saved key goes only to the server that it was saved for.
 * `siteAt` checks an address, and is told where it was set.
 */
export function chooseServer<Site extends { url: string }>(
  { url, key }: Partial<Login>,
  loginPath: string,
  siteAt: (url: string, setting: string) => Site,
): { site: Site; key: string } | null {
  if (url === undefined) {
    const login = readLogin(loginPath);
    return login && { site: siteAt(login.url, loginPath), key: key ?? login.key };
  }
  const site = siteAt(serverAddress(url), "VIGIA_URL");
  if (key !== undefined) return { site, key };
  const login = readLogin(loginPath);
  if (login?.url === site.url) return { site, key: login.key };
  throw invalidInput(messages.key_missing());
}
