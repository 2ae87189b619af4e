import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createApp } from "../../src/app/app.ts";
import { built } from "./build.ts";
import { tempDir } from "./temp.ts";

/** The environment of a new, offline installation that looks for no local model. `config` is its config.toml. */
export function testEnv(overrides: Record<string, string> = {}, config?: string): Record<string, string> {
  const env = {
    PATH: process.env.PATH ?? "",
    VIGIA_HOME: overrides.VIGIA_HOME ?? tempDir(),
    VIGIA_OFFLINE: "1",
    VIGIA_MODEL_CANDIDATES: "",
    ...overrides,
  };
  if (config !== undefined) writeFileSync(join(env.VIGIA_HOME, "config.toml"), config);
  return env;
}

/** The real parts, in this process, on a fresh build's assets. */
export async function testApp(env = testEnv()) {
  return createApp(env, await built());
}
