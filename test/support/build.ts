import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { inject } from "vitest";
import { ROOT } from "../../scripts/bundle.ts";

/** The folder of a fresh build. The first test file to ask makes it, and the others wait. */
export async function built(): Promise<string> {
  return oncePerRun("build", async (folder) => {
    await promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/build.ts", folder], { cwd: ROOT });
  });
}

/** A folder that `fill` prepares once for all test files of a run, which must then leave it unchanged. */
export async function oncePerRun(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(inject("runFolder"), name);
  const outcome = `${folder}.outcome`;
  if (claim(folder)) {
    const failure = await fill(folder).then(
      () => "",
      (error) => String(error.stack ?? error),
    );
    writeFileSync(`${outcome}.new`, failure);
    renameSync(`${outcome}.new`, outcome);
  }
  while (!existsSync(outcome)) await sleep(50);
  const failure = readFileSync(outcome, "utf8");
  if (failure) throw new Error(`Preparing "${name}" failed: ${failure}`);
  return folder;
}

function claim(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}
