import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { built } from "./build.ts";

type Env = Record<string, string>;

/** Starts the built command. `output` grows as it writes, and `ended` gives its exit status. */
export async function startCli(args: string[], env: Env, { cwd }: { cwd?: string } = {}) {
  const child = spawn(process.execPath, [join(await built(), "vigia.js"), ...args], { env, cwd });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  // A command that never reads its input may end before it has been written.
  child.stdin.on("error", () => {});
  return { child, output, ended: once(child, "close").then(([status]) => status as number | null) };
}

/** Runs the built command to its end. */
export async function runCli(
  args: string[],
  env: Env,
  { input = "", cwd }: { input?: string | Buffer; cwd?: string } = {},
) {
  const { child, output, ended } = await startCli(args, env, { cwd });
  child.stdin.end(input);
  const status = await ended;
  return {
    status,
    ...output,
    get json() {
      return JSON.parse(output.stdout);
    },
  };
}
