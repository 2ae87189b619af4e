import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import type { ServedBuild } from "./served-build.ts";

/** The system's own Chromium: Playwright downloads none. */
export async function launchChromium(): Promise<Browser> {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = paths.find((path) => existsSync(path));
  if (executablePath === undefined) throw new Error("This needs chromium on the PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function signInLink(server: ServedBuild): string {
  return server.run("sign-in", "--port", new URL(server.url).port).trim();
}
