/** An installation that is reached only as other programs reach it, so that it can be any release's build. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, resolve } from "node:path";
import pLimit from "p-limit";
import { expect, onTestFinished } from "vitest";
import { built } from "../support/build.ts";
import { tempDir } from "../support/temp.ts";

type Env = Record<string, string | undefined>;
export type Installation = Awaited<ReturnType<typeof install>>;

/** A built checkout to use in place of this one. */
const { VIGIA_CHECKOUT } = process.env;
export const CHECKOUT = resolve(VIGIA_CHECKOUT ?? join(import.meta.dirname, "..", ".."));

const inTurn = pLimit(availableParallelism());

export function writeFiles(folder: string, files: Record<string, string | Buffer>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Closes a made-up server when the test ends. */
export async function forTest<Server extends { close(): unknown }>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  onTestFinished(async () => void (await server.close()));
  return server;
}

/** It is offline, and looks for no local model. Commands run in `cwd`, an empty folder. */
export async function install(overrides: Env = {}, nodeFlags: string[] = []) {
  const program = join(VIGIA_CHECKOUT ? join(CHECKOUT, "dist") : await built(), "vigia.js");
  const [home, cwd] = [overrides.VIGIA_HOME ?? tempDir(), tempDir()];
  const env = {
    PATH: process.env.PATH,
    VIGIA_HOME: home,
    VIGIA_OFFLINE: "1",
    VIGIA_MODEL_CANDIDATES: "",
    VIGIA_SANDBOX: "process",
    ...overrides,
  } as Record<string, string>;

  /** A string is split at its spaces. */
  function start(line: string | string[], input = "") {
    const args = typeof line === "string" ? line.split(" ") : line;
    const child = spawn(process.execPath, [...nodeFlags, program, ...args], { env, cwd });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    return { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
  }

  const run = (line: string | string[], input?: string) => inTurn(() => start(line, input).ended);

  async function json(line: string | string[]) {
    const { stdout, stderr } = await run(typeof line === "string" ? `${line} --json` : [...line, "--json"]);
    expect(stdout, `vigia ${line}: ${stderr}`).toMatch(/^\{/);
    return JSON.parse(stdout);
  }

  /** Starts the server. `api` uses a key of `user`, and sends GET, or POST when there is `json` or a `body`. */
  async function serve(user = "operator") {
    const { key } = await json(`keys create test --user ${user}`);
    const { child, output, ended } = start("serve --port 0 --no-sync --json");
    const stop = () => {
      child.kill();
      return ended;
    };
    onTestFinished(async () => void (await stop()));
    await expect.poll(() => output.stdout || child.exitCode === null || output.stderr).not.toBe(true);
    const announced = JSON.parse(output.stdout || output.stderr);
    const url = `http://127.0.0.1:${announced.port}`;

    async function api(path: string, { json: sent, ...init }: RequestInit & { json?: unknown } = {}) {
      const body = sent === undefined ? init.body : JSON.stringify(sent);
      const headers = {
        authorization: `Bearer ${key}`,
        ...(sent === undefined ? {} : { "content-type": "application/json" }),
        ...init.headers,
      };
      const method = body === undefined ? "GET" : "POST";
      const response = await fetch(url + path, { method, redirect: "manual", ...init, body, headers });
      const text = await response.text();
      const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
      return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
    }

    /** Sends one message in a new conversation. */
    async function chat(message: object) {
      const conversation = `/chat/conversations/${(await api("/chat/conversations", { json: {} })).body.id}`;
      return { ...(await api(`${conversation}/messages`, { json: message })), conversation };
    }

    return { announced, url, key, api, chat, stop };
  }

  return { program, home, cwd, env, start, run, json, serve };
}
