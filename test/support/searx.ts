import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { freePort } from "./http.ts";
import { tempDir } from "./temp.ts";

/** Debian's searx with two engines: "open", which every query reaches, and "hidden", which only `!hd` does. */
export async function startSearx(engineUrl: string) {
  const port = await freePort();
  const engine = (name: string, shortcut: string, categories: string) => ({
    name,
    shortcut,
    categories,
    engine: "json_engine",
    enable_http: true,
    search_url: `${engineUrl}/${name}?q={query}`,
    url_query: "url",
    title_query: "title",
    content_query: "content",
  });
  const settings = {
    general: { debug: false, instance_name: "test" },
    search: { safe_search: 0, autocomplete: "", default_lang: "en", ban_time_on_fail: 0, max_ban_time_on_fail: 0 },
    server: {
      port,
      bind_address: "127.0.0.1",
      secret_key: "test-only",
      base_url: false,
      image_proxy: false,
      http_protocol_version: "1.0",
      method: "GET",
    },
    ui: {
      static_path: "/usr/share/python3-searx/static",
      templates_path: "/usr/share/python3-searx/templates",
      default_theme: "oscar",
      default_locale: "en",
      theme_args: { oscar_style: "logicodev" },
    },
    outgoing: { request_timeout: 10 },
    locales: { en: "English" },
    doi_resolvers: { none: "http://127.0.0.1/" },
    default_doi_resolver: "none",
    engines: [engine("open", "op", "general"), engine("hidden", "hd", "files")],
  };
  const path = join(tempDir(), "settings.yml");
  writeFileSync(path, JSON.stringify(settings));
  const child = spawn("searx-run", { env: { PATH: process.env.PATH, SEARX_SETTINGS_PATH: path }, stdio: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${url}/config`), { timeout: 90_000, interval: 200 });
  return { url, close: () => child.kill("SIGKILL") };
}
