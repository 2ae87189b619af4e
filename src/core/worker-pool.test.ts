import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { tempDir } from "../../test/support/temp.ts";
import { workerPool } from "./worker-pool.ts";

const WORKER = `const { parentPort, threadId } = require("node:worker_threads");
parentPort.on("message", (job) => {
  if (job === "block") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  if (job === "crash") throw new Error("crashed");
  parentPort.postMessage(job === "refuse" ? { problem: { code: "refused", rule: "r", message: "m" } } : { result: threadId });
});`;
const never = new AbortController().signal;

function setUp() {
  const script = join(tempDir(), "worker.cjs");
  writeFileSync(script, WORKER);
  const pool = workerPool(script);
  onTestFinished(pool.close);
  return pool;
}

it("keeps a thread warm, and passes a failure across", async () => {
  const { run } = setUp();
  const thread = await run("id", never);
  await expect(run("refuse", never)).rejects.toMatchObject({ name: "Failure", code: "refused", rule: "r" });
  expect(await run("id", never)).toBe(thread);
});

it("answers others while one job blocks, and ends that one when its caller gives up", async () => {
  const { run } = setUp();
  const caller = new AbortController();
  const blocked = run("block", caller.signal);
  expect(await run("id", never)).toBeTypeOf("number");
  caller.abort(new Error("time is up"));
  await expect(blocked).rejects.toThrow("time is up");
});

it("outlives a thread that crashes", async () => {
  const { run } = setUp();
  await expect(run("crash", never)).rejects.toThrow("crashed");
  expect(await run("id", never)).toBeTypeOf("number");
});
