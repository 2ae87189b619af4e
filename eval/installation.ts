import { copyFileSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "../scripts/scratch.ts";
import { type Environment, readSettings } from "../src/app/settings.ts";

/**
 * The environment of a throwaway installation that has the settings, models and mirrors of the one in `env`. Its users,
 * conversations, files and ledger are its own.
 */
export function throwawayCopy(env: Environment): Environment {
  const { home, configPath } = readSettings(env);
  const copy = scratchDir();
  if (existsSync(configPath)) copyFileSync(configPath, join(copy, "config.toml"));
  if (existsSync(join(home, "mirrors"))) symlinkSync(join(home, "mirrors"), join(copy, "mirrors"));
  return { ...env, VIGIA_HOME: copy, VIGIA_DATABASE_URL: undefined, VIGIA_S3_URL: undefined };
}
