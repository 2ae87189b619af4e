import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { ROOT } from "../../scripts/bundle.ts";
import { LACKS_NAMESPACES } from "../../test/support/files.ts";
import { describeWith } from "../../test/support/needs.ts";
import { tempDir } from "../../test/support/temp.ts";
import { MIB } from "../core/limits.ts";
import { allowedSandboxes, runInBest } from "./policy.ts";
import { createSandbox } from "./sandbox.ts";

const CAPS = { memoryBytes: 256 * MIB, timeMs: 60_000, outputBytes: MIB };

/** A job that runs `source`. */
function probe(source, env = {}) {
  const folder = tempDir();
  writeFileSync(join(folder, "probe.cjs"), source);
  return { folder, entry: "probe.cjs", env, stdin: "ignore" as const };
}

function sandboxWith({ searchPath = process.env.PATH!, scratch = tempDir(), ...caps } = {} as any) {
  return createSandbox({ searchPath, scratch, caps: { ...CAPS, ...caps } });
}

/** Live processes whose command line or environment holds `mark`. */
function processesWith(mark) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return (
        /^\d+$/.test(pid) && ["cmdline", "environ"].some((part) => readFileSync(`/proc/${pid}/${part}`).includes(mark))
      );
    } catch {
      return false;
    }
  });
}

// It tries only what this test made: a canary, two listeners and the sandbox's own folders.
const REACH = `
  const fs = require("fs"), net = require("net");
  const { canary, port, socket } = JSON.parse(process.env.TARGETS);
  const can = (act) => { try { act(); return true; } catch { return false; } };
  const connects = (...address) => new Promise((resolve) => {
    const link = net.connect(...address).on("error", () => resolve(false));
    link.on("connect", () => { link.destroy(); resolve(true); });
  }).catch(() => false);
  Promise.all([connects(port, "127.0.0.1"), connects(socket)]).then(([tcp, unix]) => console.log(JSON.stringify({
    tcp, unix,
    file: can(() => fs.readFileSync(canary)),
    variable: "CANARY_VARIABLE" in process.env,
    writesOwnFolder: can(() => fs.writeFileSync(__dirname + "/written", "x")),
    writesRoot: __dirname === "/app" && ["/written", "/tmp/written"].some((path) => can(() => fs.writeFileSync(path, "x"))),
    input: fs.readFileSync(0, "utf8"),
    wasm: can(() => new WebAssembly.Memory({ initial: 16 })),
  })));`;

const listeners = [];
let reach;

beforeAll(async () => {
  const folder = tempDir();
  const canary = join(folder, "canary.txt");
  const socket = join(folder, "listener.sock");
  writeFileSync(canary, "canary");
  writeFileSync(join(folder, "input"), "the input");
  listeners.push(
    createServer((link) => link.end()).listen(0, "127.0.0.1"),
    createServer((link) => link.end()).listen(socket),
  );
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  vi.stubEnv("CANARY_VARIABLE", "canary");
  const TARGETS = JSON.stringify({ canary, socket, port: listeners[0].address().port });
  reach = async (run) => {
    const stdin = openSync(join(folder, "input"), "r");
    const outcome = await run({ ...probe(REACH, { TARGETS }), stdin });
    closeSync(stdin);
    expect(outcome.stdout?.length, JSON.stringify(outcome)).toBeGreaterThan(0);
    return JSON.parse(outcome.stdout);
  };
});

afterAll(() => {
  for (const listener of listeners) listener.close();
});

it("the probe reaches every target when nothing confines it", async () => {
  const seen = await reach(({ folder, entry, env, stdin }) =>
    spawnSync(process.execPath, [join(folder, entry)], { env: { ...process.env, ...env }, stdio: [stdin] }),
  );
  expect(seen).toMatchObject({ tcp: true, unix: true, file: true, variable: true, writesOwnFolder: true });
});

for (const [name, needs] of [
  ["gvisor", { programs: ["runsc"], lacking: LACKS_NAMESPACES }],
  ["bubblewrap", { programs: ["bwrap"], lacking: LACKS_NAMESPACES }],
  ["system", { programs: ["unshare"], lacking: LACKS_NAMESPACES }],
  ["process", { lacking: process.platform !== "linux" && "Linux" }],
] as const) {
  describeWith(needs, `a probe in ${name}`, () => {
    it("reads its input, and reaches nothing else", async () => {
      expect(await reach((job) => sandboxWith().run(name, job))).toMatchObject({
        ...(name === "process" ? {} : { tcp: false, unix: false }),
        file: false,
        variable: false,
        writesOwnFolder: false,
        writesRoot: false,
        input: "the input",
        wasm: true,
      });
    });

    it("has half the memory cap for buffers, and not four times the cap", async () => {
      const fill = (mebibytes) =>
        sandboxWith().run(
          name,
          probe(`for (const kept = []; kept.length < ${mebibytes / 32}; ) kept.push(Buffer.alloc(${32 * MIB}));`),
        );
      expect(await fill(128)).toMatchObject({ cap: null, failure: null });
      expect(await fill(1024)).toMatchObject({ cap: "memory" });
    });

    it("may write up to the output cap, and not a byte more", async () => {
      const write = (bytes) =>
        sandboxWith({ outputBytes: 1001 }).run(name, probe(`process.stdout.write("x".repeat(${bytes}))`));
      expect(await write(1000)).toMatchObject({ cap: null, failure: null });
      expect(await write(1001)).toMatchObject({ cap: "output" });
    });

    it("dies at the time cap, and leaves no process or file", async () => {
      const scratch = tempDir();
      const job = probe("process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)", { MARK: scratch });
      const outcome = await sandboxWith({ scratch, timeMs: 3000 }).run(name, job);
      // On a slow machine the cap may come before the start, which must end it just the same.
      expect(outcome.started ? outcome.cap : outcome.fault.text).toMatch(/time/);
      await vi.waitFor(() => expect(processesWith(scratch)).toEqual([]), 10_000);
      expect(readdirSync(scratch)).toEqual([]);
    });

    it("dies with the process that started it", async () => {
      const scratch = tempDir();
      const job = probe("setInterval(() => {}, 1000)", { MARK: scratch });
      const options = { searchPath: process.env.PATH, scratch, caps: CAPS };
      const script = `const { createSandbox } = await import(${JSON.stringify(join(import.meta.dirname, "sandbox.ts"))});
        await createSandbox(${JSON.stringify(options)}).run("${name}", ${JSON.stringify(job)});`;
      const host = spawn(process.execPath, ["--import", "tsx", "--input-type=module"], { cwd: ROOT });
      host.stdin.end(script);
      try {
        await vi.waitFor(() => expect(processesWith(scratch)).not.toEqual([]), 60_000);
        await new Promise((resolve) => setTimeout(resolve, 1000));
      } finally {
        host.kill("SIGKILL");
      }
      await vi.waitFor(() => expect(processesWith(scratch)).toEqual([]), 20_000);
    });
  });
}

describe("the choice of sandbox", () => {
  it.each([
    [{ named: undefined, exposed: false }, ["gvisor", "bubblewrap", "system"]],
    [{ named: undefined, exposed: true }, ["gvisor"]],
    [{ named: "bubblewrap", exposed: true }, ["bubblewrap"]],
    [{ named: "process", exposed: false }, ["process"]],
  ] as const)("%j allows %j", (policy, names) => {
    expect(allowedSandboxes(policy)).toEqual(names);
  });

  it.runIf(process.platform === "linux")("names a blocked namespace and its remedy", async () => {
    const searchPath = tempDir();
    const refusal = "bwrap: No permissions to create new namespace";
    writeFileSync(join(searchPath, "bwrap"), `#!/bin/sh\necho '${refusal}' >&2; exit 1`, { mode: 0o755 });
    expect(await sandboxWith({ searchPath }).run("bubblewrap", probe(""))).toMatchObject({
      started: false,
      fault: {
        text: expect.stringContaining("blocks the user namespace"),
        code: "sandbox.namespace_blocked",
        values: { cause: { code: "verbatim", text: refusal } },
      },
      remedy: { text: expect.stringContaining("apparmor_restrict_unprivileged_userns") },
    });
  });
});

describeWith({ programs: ["unshare"], lacking: LACKS_NAMESPACES }, "falling back", () => {
  const policy = { named: undefined, exposed: false };

  it("takes the system's own isolation when neither runsc nor bubblewrap is installed", async () => {
    const attempt = await runInBest(sandboxWith({ searchPath: tempDir() }), policy, probe("console.log('ran')"));
    expect(attempt).toMatchObject({ sandbox: "system", passedOver: [{ installed: false }, { installed: false }] });
    expect(String(attempt.ending.stdout)).toBe("ran\n");
  });

  it("does not move to a weaker sandbox because the program failed, whatever it says", async () => {
    const sandbox = sandboxWith({ searchPath: tempDir() });
    const job = probe("console.error('unshare: Operation not permitted'); process.exit(1)");
    expect(await sandbox.run("system", job)).toMatchObject({ started: true, failure: { text: "status 1" } });
  });

  it("copes with spaces and quotes in its paths", async () => {
    const folder = join(tempDir(), `it's a "folder"`);
    mkdirSync(folder);
    writeFileSync(join(folder, "probe.cjs"), "console.log('ran')");
    const outcome = await sandboxWith({ scratch: join(folder, "tmp") }).run("system", { ...probe(""), folder });
    expect(outcome).toMatchObject({ started: true, failure: null });
    expect(existsSync(join(folder, "tmp"))).toBe(true);
  });
});
