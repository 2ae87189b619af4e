import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { explanationOf, unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { endProcessTree, killProcessGroup } from "./process-tree.ts";

/** Of the start and of the end. The digest covers all of the output. */
const KEPT_BYTES = 32 * 1024;
/** A daemon that got away may hold the pipes open for ever. */
const DRAIN_MS = 500;

export const CommandResult = z.object({
  ended: z.enum(["exit", "time_limit", "interrupted"]),
  exit_status: z.int().nullable(),
  signal: z.string().nullable(),
  output: z.string().describe("Standard output and error together, without the middle if they were long"),
  output_bytes: z.int(),
  output_sha256: z.string(),
});
export type CommandResult = z.infer<typeof CommandResult>;

export interface Shell {
  folder: string;
  env: Readonly<Record<string, string | undefined>>;
  deadlineMs: number;
  onOutput?(text: string): void;
}

/** Runs a command line in a session of its own, with no input and no terminal. Nothing that it started outlives it. */
export async function runCommand(command: string, shell: Shell, signal: AbortSignal): Promise<CommandResult> {
  signal.throwIfAborted();
  const child = spawn("bash", ["--noprofile", "--norc", "-c", "--", command], {
    cwd: shell.folder,
    env: shell.env,
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const output = new Capture();
  for (const stream of [child.stdout, child.stderr]) {
    // A chunk may end inside a character.
    const decoder = new StringDecoder();
    stream.on("data", (chunk: Buffer) => {
      output.add(chunk);
      shell.onOutput?.(decoder.write(chunk));
    });
  }
  const closed = new Promise((resolve) => child.once("close", resolve));
  await once(child, "spawn").catch((error: unknown) => {
    throw unavailable(messages.bash_not_started({ folder: shell.folder, cause: explanationOf(error) }));
  });

  const pid = child.pid as number;
  // In a session of its own, it would otherwise outlive a crash of the agent.
  const killNow = (): void => killProcessGroup(pid);
  process.once("exit", killNow);

  const deadline = AbortSignal.timeout(shell.deadlineMs);
  await once(child, "exit", { signal: AbortSignal.any([signal, deadline]) }).catch(() => {});
  const hasExited = child.exitCode !== null || child.signalCode !== null;
  const ended = hasExited ? "exit" : deadline.aborted ? "time_limit" : "interrupted";

  await endProcessTree(pid);
  process.off("exit", killNow);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  return { ended, exit_status: child.exitCode, signal: child.signalCode, ...output.result() };
}

class Capture {
  readonly #hash = createHash("sha256");
  #bytes = 0;
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);

  add(chunk: Buffer): void {
    this.#hash.update(chunk);
    this.#bytes += chunk.length;
    const room = KEPT_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room)]).subarray(-KEPT_BYTES);
  }

  result(): Pick<CommandResult, "output" | "output_bytes" | "output_sha256"> {
    const missing = this.#bytes - this.#head.length - this.#tail.length;
    const gap = Buffer.from(missing > 0 ? `\n[${missing} bytes were left out here.]\n` : "");
    return {
      output: Buffer.concat([this.#head, gap, this.#tail]).toString(),
      output_bytes: this.#bytes,
      output_sha256: this.#hash.digest("hex"),
    };
  }
}
