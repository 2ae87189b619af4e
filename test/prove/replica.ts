import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { reservedPort } from "../support/ports.ts";
import { until } from "../support/until.ts";

export interface ReplicaOptions {
  /** Whether it keeps its mirrors fresh. */
  syncs?: boolean;
  /** The system refuses it memory beyond this. */
  memoryCapBytes?: number;
}

/** One `vigia serve` of the real build, with a data folder of its own. */
export class Replica {
  readonly env: Record<string, string>;
  readonly bugs: string[] = [];
  port = 0;
  readonly #program: string;
  readonly #options: ReplicaOptions;
  #child: ChildProcess | undefined;
  #ended: Promise<unknown>;

  constructor(build: string, env: Record<string, string>, options: ReplicaOptions) {
    this.env = env;
    this.#program = join(build, "vigia.js");
    this.#options = options;
  }

  async start(): Promise<void> {
    const { syncs, memoryCapBytes = "unlimited" } = this.#options;
    this.port ||= await reservedPort();
    const serve = [
      process.execPath,
      this.#program,
      "serve",
      "--port",
      String(this.port),
      ...(syncs ? [] : ["--no-sync"]),
    ];
    const child = spawn("prlimit", [`--data=${memoryCapBytes}:`, ...serve], {
      env: this.env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    createInterface(child.stderr).on("line", (line) => {
      if (!/^\{.*"level":"(info|warn)"/.test(line)) this.bugs.push(line.slice(0, 600));
    });
    this.#child = child;
    this.#ended = once(child, "close").then(([status, signal]) => {
      if (!child.killed) this.bugs.push(`A replica ended by itself, with ${signal ?? `status ${status}`}.`);
    });
    await this.ready();
  }

  async ready(): Promise<void> {
    await until(`the replica on port ${this.port} is ready`, async () => {
      const reply = await fetch(`http://127.0.0.1:${this.port}/readyz`);
      const said = await reply.text();
      assert(reply.ok, said);
      return true;
    });
  }

  async kill(): Promise<void> {
    this.#child?.kill("SIGKILL");
    await this.#ended;
  }

  syncCves() {
    const child = spawn(process.execPath, [this.#program, "sync", "cve"], { env: this.env });
    const finished = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
      ([[status], ...output]) => assert(status === 0 || child.killed, `A sync failed: ${output.join("")}`),
    );
    return { child, finished };
  }

  /** VmRSS is what it holds now, and VmHWM the most that it has held. */
  memoryMb(figure: "VmRSS" | "VmHWM"): number {
    const status = readFileSync(`/proc/${this.#child.pid}/status`, "utf8");
    return Math.round(Number(new RegExp(`${figure}:\\s*(\\d+)`).exec(status)[1]) / 1024);
  }
}
