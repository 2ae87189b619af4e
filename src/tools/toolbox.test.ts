import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import * as z from "zod";
import { tempDir } from "../../test/support/temp.ts";
import { verbatim } from "../core/message.ts";
import { refused } from "../core/problem.ts";
import { rateCounter } from "../store/rate-counter.ts";
import { openSqliteUserDb } from "../store/sqlite-user-db.ts";
import { mirrorUrls } from "./mirror-urls.ts";
import { createToolbox } from "./toolbox.ts";

async function setUp(overrides = {}, checkLeaks = async () => {}) {
  const run = vi.fn(async ({ text }) => text);
  const tool = {
    name: "echo",
    description: "",
    input: z.object({ text: z.string().max(50_000) }),
    output: z.string(),
    paging: "text",
    target: ({ text }) => text,
    sends: () => [],
    run,
    render: (text) => text,
    ...overrides,
  };
  const rates = rateCounter(await openSqliteUserDb(join(tempDir(), "users.db")));
  const toolbox = createToolbox([tool], { checkLeaks, rates: async () => rates, mirrorUrls: mirrorUrls() });
  const call = (raw, { userId = "ana", signal = new AbortController().signal, ...grants } = {}) =>
    toolbox.call(
      "echo",
      raw,
      { userId, signal, grants: { tools: new Set(["echo"]), urls: "any-public", files: "own-uploads", ...grants } },
      1000,
    );
  return { run, call, toolbox };
}

afterEach(() => vi.useRealTimers());

it("does not run a tool that was not granted, and marks the refusal", async () => {
  const { run, call } = await setUp();
  const { problem, text } = await call({ text: "a" }, { tools: new Set() });
  expect(problem).toMatchObject({ code: "refused", rule: "tool_not_offered" });
  expect(text).toMatch(/^<untrusted .*tool_not_offered.*<\/untrusted/s);
  expect(run).not.toHaveBeenCalled();
});

it.each([
  ["https://a.example/page#part", "user", "leak"],
  ["https://a.example/page", "search", "leak"],
  ["https://a.example/page", "mirror", undefined],
  ["https://a.example/page?x=1", "mirror", "url_not_granted"],
])("checks %s, granted by %s, and decides %s", async (url, origin, rule) => {
  const { call } = await setUp({ sends: ({ text }) => [{ kind: "url", value: text }] }, () =>
    Promise.reject(refused("leak", verbatim(""))),
  );
  expect((await call({ text: url }, { urls: new Map([["https://a.example/page", origin]]) })).problem?.rule).toBe(rule);
});

it("pages a long result from what it kept, which spends no rate and is one user's", async () => {
  const { run, call } = await setUp({
    rateLimit: { calls: 1, windowMs: 60_000, rule: "rate", message: verbatim("One a minute.") },
  });
  const whole = Array.from({ length: 400 }, (_, line) => `line ${line}\n`).join("");
  let read = "";
  for (let from: number | undefined = 0; from !== undefined; ) {
    const { text } = await call({ text: whole, from });
    expect(text.length).toBeLessThanOrEqual(1000);
    read += /^.*?\n(.*)\n\[Characters/s.exec(text)![1];
    from = Number(/from=(\d+)/.exec(text)?.[1]) || undefined;
  }
  expect(read).toBe(whole);
  expect(run).toHaveBeenCalledTimes(1);
  expect((await call({ text: whole })).problem).toMatchObject({
    code: "rate_limited",
    retry_after_seconds: expect.any(Number),
  });
  await call({ text: whole, from: 600 }, { userId: "ben" });
  expect(run).toHaveBeenCalledTimes(2);
});

it("counts a kept result's output, not only its text, against the room for them", async () => {
  const run = vi.fn(async () => "x".repeat(16_000_000));
  const { call } = await setUp({ run, render: (output) => output.slice(0, 2000) });
  await call({ text: "first" });
  await call({ text: "second" });
  await call({ text: "second", from: 600 });
  expect(run).toHaveBeenCalledTimes(2);
  await call({ text: "first", from: 600 });
  expect(run).toHaveBeenCalledTimes(3);
});

it("gives up on a tool that ignores its signal, at 60 seconds and not before", async () => {
  const { call } = await setUp({ run: () => new Promise(() => {}) });
  vi.useFakeTimers();
  const settled = vi.fn();
  call({ text: "a" }).then(settled);
  await vi.advanceTimersByTimeAsync(59_999);
  expect(settled).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(settled.mock.calls[0][0].problem.code).toBe("timeout");
});

it("passes cancellation down to the tool", async () => {
  const controller = new AbortController();
  let inner;
  const { call } = await setUp({
    run(_, { signal }) {
      inner = signal;
      controller.abort();
      return new Promise(() => {});
    },
  });
  expect((await call({ text: "a" }, { signal: controller.signal })).problem.rule).toBe("cancelled");
  expect(inner.aborted).toBe(true);
});

it("reports a bug as internal, and offers a schema that llama.cpp can turn into a grammar", async () => {
  const { call, toolbox } = await setUp({ run: () => Promise.reject(new TypeError("oops")) });
  expect((await call({ text: "a" })).problem.code).toBe("internal");
  const [{ inputSchema }] = toolbox.offered({ tools: new Set(["echo"]) });
  expect(inputSchema.properties).toEqual({
    text: { type: "string" },
    from: expect.objectContaining({ type: "integer" }),
  });
});
