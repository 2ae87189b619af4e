import { type ChildProcess, execFile, spawn } from "node:child_process";
import { SECOND_MS } from "../core/limits.ts";
import type { Message } from "../core/message.ts";
import type { Launch } from "./isolation.ts";
import { messages } from "./messages.ts";

export interface Caps {
  /** On top of what Node needs to start. */
  memoryBytes: number;
  timeMs: number;
  outputBytes: number;
}

export interface Ending {
  /** Which cap ended the run, if one did. */
  cap: "memory" | "time" | "output" | null;
  /** "status 1" or "SIGABRT"; null for a clean exit. */
  failure: Message | null;
  stdout: Buffer;
  /** Its first lines only. */
  stderr: string;
}

interface Supervision {
  caps: Caps;
  env: Record<string, string>;
  stdin: number | "ignore";
  /** util-linux's, where it is installed. */
  setpriv: string | undefined;
  signal: AbortSignal | undefined;
}

const MAX_STDERR_CHARS = 4000;
const MEMORY_POLL_MS = 250;
const CLEAN_UP_MS = 10 * SECOND_MS;
const OUT_OF_MEMORY = /out of memory|allocation failed|cannot allocate|bad_alloc|failed to reserve/i;

/** Runs a command under the caps, and settles only once all its processes are gone. */
export async function supervise(launch: Launch, supervision: Supervision): Promise<Ending> {
  const { caps, env, stdin, signal } = supervision;
  signal?.throwIfAborted();
  // A process group of its own, so that one signal ends all of it.
  const child = spawn("/bin/sh", ["-c", limitScript(launch, caps), "sh", ...tiedToParent(launch, supervision)], {
    stdio: [stdin, "pipe", "pipe"],
    detached: true,
    cwd: "/",
    env,
  });

  let cap: Ending["cap"] = null;
  const kill = (): void => killGroup(child);
  const stopAt = (reached: Ending["cap"]): void => {
    cap ??= reached;
    kill();
  };
  const stdout: Buffer[] = [];
  let outputBytes = 0;
  let stderr = "";
  child.stdout?.on("data", (piece: Buffer) => {
    outputBytes += piece.length;
    if (outputBytes > caps.outputBytes) stopAt("output");
    else stdout.push(piece);
  });
  child.stderr?.on("data", (piece: Buffer) => {
    if (stderr.length < MAX_STDERR_CHARS) stderr = (stderr + piece).slice(0, MAX_STDERR_CHARS);
  });
  const timer = setTimeout(() => stopAt("time"), caps.timeMs);
  const poll = process.platform === "linux" ? undefined : watchMemory(child, caps, () => stopAt("memory"));
  signal?.addEventListener("abort", kill);

  try {
    const failure = await exitOf(child);
    if (failure !== null && launch.cleanUp) await runQuietly(launch.cleanUp);
    signal?.throwIfAborted();
    if (failure !== null && OUT_OF_MEMORY.test(stderr)) cap ??= "memory";
    return { cap, failure, stdout: Buffer.concat(stdout), stderr };
  } finally {
    clearTimeout(timer);
    clearInterval(poll);
    signal?.removeEventListener("abort", kill);
  }
}

/** No core file, which would hold the program's input. The cap on CPU time still holds if this process is killed. */
function limitScript({ dataLimitBytes }: Launch, { timeMs }: Caps): string {
  const limits = ["-c 0", `-t ${Math.ceil((4 * timeMs) / SECOND_MS) + 10}`];
  if (dataLimitBytes !== undefined) limits.push(`-d ${Math.ceil(dataLimitBytes / 1024)}`);
  // Raising a limit fails, and then the stricter one that we inherited stands.
  return `${limits.map((limit) => `ulimit ${limit} 2>/dev/null`).join("; ")}; exec "$@"`;
}

function tiedToParent({ command }: Launch, { setpriv }: Supervision): string[] {
  return setpriv ? [setpriv, "--pdeathsig", "KILL", ...command] : command;
}

function exitOf(child: ChildProcess): Promise<Message | null> {
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (status, signal) => {
      if (signal) resolve(messages.exit_signal({ signal }));
      else resolve(status === 0 ? null : messages.exit_status({ status }));
    });
  });
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

/** macOS enforces no limit on mapped memory, so there the resident size is watched. */
function watchMemory({ pid }: ChildProcess, { memoryBytes }: Caps, exceeded: () => void): NodeJS.Timeout {
  return setInterval(() => {
    execFile("/bin/ps", ["-o", "rss=", "-p", String(pid)], (error, kibibytes) => {
      if (!error && Number(kibibytes) * 1024 > memoryBytes) exceeded();
    });
  }, MEMORY_POLL_MS);
}

function runQuietly([program = "", ...args]: string[]): Promise<void> {
  return new Promise((resolve) => execFile(program, args, { env: {}, timeout: CLEAN_UP_MS }, () => resolve()));
}
