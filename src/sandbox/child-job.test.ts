import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../test/support/temp.ts";
import { runInChild } from "./child-job.ts";

function run(work: string, signal = new AbortController().signal) {
  const script = join(tempDir(), "job.cjs");
  writeFileSync(script, `process.on("message", (job) => { ${work} });`);
  return runInChild(script, { number: 20 }, { heapMb: 32, signal });
}

it("gives the job's result, from a process without our environment", async () => {
  expect(await run("process.send({ result: [job.number + 1, process.env.PATH] })")).toEqual([21, undefined]);
});

it("outlives a job that runs out of memory", async () => {
  await expect(run("for (const cells = []; ; ) cells.push('a');")).rejects.toMatchObject({ rule: "too_complex" });
});

it("ends a job that is cancelled, with the reason", async () => {
  const cancel = new AbortController();
  const running = run("for (;;);", cancel.signal);
  cancel.abort(new Error("Cancelled."));
  await expect(running).rejects.toThrow("Cancelled.");
});
