import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import {
  always,
  breaksOff,
  calls,
  fails,
  hangs,
  overflows,
  says,
  scripted,
  sends,
  stops,
  thinks,
  uses,
} from "../../test/fakes/scripted-model.ts";
import { testEnv } from "../../test/support/app.ts";
import { freePort } from "../../test/support/http.ts";
import { LLAMA_NEEDS, startLlama } from "../../test/support/llama.ts";
import { describeWith } from "../../test/support/needs.ts";
import { createApp } from "../app/app.ts";
import { modelsPart } from "../app/models.ts";
import { DIALECTS } from "./model.ts";

const payer = { userId: "operator", keyId: null, surface: "chat" };
const hello = { messages: [{ role: "user", parts: [{ type: "text", text: "Hello" }] }] };
const lookup = {
  name: "lookup",
  description: "Looks up",
  inputSchema: { type: "object", properties: { id: { const: "a" } }, required: ["id"], additionalProperties: false },
};

async function connect(env, config?: string) {
  const app = createApp(testEnv(env, config), "");
  onTestFinished(() => app.close());
  const part = await app.use(modelsPart);
  const model = await part.catalogue.get();
  async function ask(request = hello, call = {}) {
    const events = [];
    for await (const event of model.stream(request, { payer, signal: new AbortController().signal, ...call }))
      events.push(event);
    return { events, ...events.at(-1) };
  }
  return { model, ask, totals: async () => (await part.usage("operator", {})).totals };
}

async function withScript(dialect, ...steps) {
  const upstream = await scripted(...steps);
  onTestFinished(() => upstream.close());
  return {
    upstream,
    ...(await connect({ ...upstream.env, VIGIA_MODEL_API: dialect, VIGIA_MODEL_KEY: "upstream-secret" })),
  };
}

describe.each(DIALECTS)("a model that speaks %s", (dialect) => {
  it("streams reasoning, text and parallel calls, and is metered", async () => {
    const step = [
      thinks("Let me see"),
      says("Two calls"),
      calls("lookup", { id: "a" }),
      calls("lookup", { id: "b" }),
      uses(100, 20, 60),
    ];
    const { ask, totals, upstream } = await withScript(dialect, step);
    const { events, message, stop, usage } = await ask({ ...hello, system: "Be brief", tools: [lookup] });
    expect(events.filter(({ type }) => type === "text").map(({ text }) => text)).toEqual(["Two", " calls"]);
    expect(message.parts).toMatchObject([
      { type: "reasoning", text: "Let me see" },
      { type: "text", text: "Two calls" },
      { type: "tool_call", id: "call_1", name: "lookup", arguments: '{"id":"a"}' },
      { type: "tool_call", id: "call_2", name: "lookup", arguments: '{"id":"b"}' },
    ]);
    expect(stop).toBe("tool_calls");
    expect(usage).toMatchObject({ inputTokens: 100, cachedInputTokens: 60, outputTokens: 20, estimated: false });
    expect(await totals()).toMatchObject({ calls: 1, estimated_calls: 0, input_tokens: 100, output_tokens: 20 });
    expect(upstream.requests[0].request).toMatchObject({ system: "Be brief", tools: [lookup], ...hello });
  });

  it("gets its reasoning back with the result of its call", async () => {
    const { ask, upstream } = await withScript(dialect, [thinks("Plan"), calls("lookup")], says("Done"));
    const { message } = await ask();
    const result = { role: "tool", callId: "call_1", parts: [{ type: "text", text: "Found" }] };
    await ask({ messages: [...hello.messages, JSON.parse(JSON.stringify(message)), result] });
    expect(upstream.requests[1].request.messages.slice(1)).toMatchObject([
      {
        parts: [
          { type: "reasoning", text: "Plan" },
          { id: "call_1", arguments: "{}" },
        ],
      },
      result,
    ]);
  });

  it("says that the cap cut it short, even after a call", async () => {
    const { ask } = await withScript(dialect, [calls("lookup"), stops("length")]);
    expect((await ask()).stop).toBe("length");
  });

  it("is cancelled upstream, and still metered as an estimate", async () => {
    const { model, upstream, totals } = await withScript(dialect, [says("One two three"), hangs()]);
    const controller = new AbortController();
    const onUsage = vi.fn();
    const reading = (async () => {
      for await (const _ of model.stream(hello, { payer, signal: controller.signal, onUsage }))
        controller.abort(new Error("stop"));
    })();
    await expect(reading).rejects.toThrow("stop");
    expect(onUsage.mock.calls).toMatchObject([[{ estimated: true }]]);
    expect(await totals()).toMatchObject({
      calls: 1,
      estimated_calls: 1,
      output_tokens: onUsage.mock.calls[0][0].outputTokens,
    });
    expect((await totals()).output_tokens).toBeGreaterThan(0);
    await vi.waitFor(() => expect(upstream.requests[0].cancelled).toBe(true), 60_000);
  });

  it.each([
    ["an overflow", overflows(), "context_overflow", 0],
    ["a model without tools", fails(400, "tiny does not support tools"), "tools_unsupported", 0],
    ["a wrong key", fails(401, "Incorrect key upstream-secret"), "upstream_key", 0],
    ["an error in the stream", [says("Half"), fails(500, "Broke with upstream-secret")], "upstream_busy", 1],
    ["a dropped connection", [says("Half"), breaksOff()], "unreachable", 1],
    ["a stream that just ends", sends(": nothing\n\n"), "broken_reply", 1],
    ["a stream that is not JSON", sends("data: <html>\n\n"), "broken_reply", 1],
  ])("fails clearly on %s", async (_, step, rule, rows) => {
    const { ask, totals } = await withScript(dialect, step);
    const error = await ask().catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "Failure", rule });
    expect(error.message).not.toContain("upstream-secret");
    expect(await totals()).toMatchObject({ calls: rows, estimated_calls: rows });
  });
});

describe.each([
  [
    "messages",
    "messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation.",
  ],
  ["responses", "invalid_encrypted_content"],
])("when a model that speaks %s refuses its earlier reasoning", (dialect, message) => {
  const thought = {
    type: "reasoning",
    text: "Plan",
    seal: { dialect, data: { signature: "old-seal", encrypted_content: "old-seal" } },
  };
  const earlier = { role: "assistant", parts: [thought, { type: "text", text: "Hi" }] };
  const conversation = { messages: [...hello.messages, earlier, ...hello.messages] };

  it("goes on without it", async () => {
    const { ask, upstream, totals } = await withScript(dialect, fails(400, message), always(says("Again")));
    for (const _ of [1, 2]) expect((await ask(conversation)).stop).toBe("end");
    expect(upstream.requests.map(({ body }) => JSON.stringify(body).includes("old-seal"))).toEqual([
      true,
      false,
      false,
    ]);
    expect((await totals()).calls).toBe(2);
  });

  it("tries that only once", async () => {
    const { ask, upstream } = await withScript(dialect, always(fails(400, message)));
    await expect(ask(conversation)).rejects.toMatchObject({ rule: "reasoning_refused" });
    expect(upstream.requests).toHaveLength(2);
  });
});

it.each([
  ["LM Studio", "The number of tokens to keep from the initial prompt is greater than the context length"],
  ["vLLM", "The decoder prompt (length 5000) is longer than the maximum model length of 4096"],
  ["Gemini", "The input token count (5000) exceeds the maximum number of tokens allowed (4096)."],
  ["OpenAI", "Your input exceeds the context window of this model."],
  ["Anthropic", "prompt is too long: 5000 tokens > 4096 maximum"],
])("knows an overflow in the words of %s", async (_, message) => {
  await expect((await withScript("chat", fails(400, message))).ask()).rejects.toMatchObject({
    rule: "context_overflow",
  });
});

it("tries a busy server again, as one call", async () => {
  const { ask, totals } = await withScript("chat", fails(503, "Loading model", {}), says("Ready"));
  expect((await ask()).message.parts).toEqual([{ type: "text", text: "Ready" }]);
  expect((await totals()).calls).toBe(1);
});

it("does not wait for a server that asks for a long pause", async () => {
  const { ask, upstream } = await withScript("chat", always(fails(429, "Slow down", { "retry-after": "50" })));
  await expect(ask()).rejects.toMatchObject({ code: "rate_limited", retryAfterSeconds: 50 });
  expect(upstream.requests).toHaveLength(1);
});

it("refuses a prompt that Ollama would cut without a word", async () => {
  const upstream = await scripted(says("Fits"));
  onTestFinished(() => upstream.close());
  const config = `[models]\nproviders.ollama.url = "${upstream.url}"\ncatalogue.small = { provider = "ollama", context_tokens = 4096 }`;
  const { ask } = await connect({}, config);
  await expect(ask({ ...hello, system: "word ".repeat(4000) })).rejects.toMatchObject({ rule: "context_overflow" });
  expect((await ask({ ...hello, system: "word ".repeat(3000) })).stop).toBe("end");
});

it("says where a model that is down should be", async () => {
  const url = `http://127.0.0.1:${await freePort()}/v1`;
  const { ask } = await connect({ VIGIA_MODEL_URL: url, VIGIA_MODEL: "gone" });
  await expect(ask()).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining(`running at ${url}`),
  });
});

it("prices fresh input, cached input and output apart", async () => {
  const upstream = await scripted([says("Hi"), uses(1000, 10, 400)]);
  onTestFinished(() => upstream.close());
  const config = `[models.catalogue.scripted]\nprovider = "vllm"\nprices = { input = 0.15, cached_input = 0.075, output = 0.6 }`;
  const { ask, totals } = await connect(upstream.env, config);
  expect((await ask()).usage.costNanos).toBe(600 * 150 + 400 * 75 + 10 * 600);
  expect(await totals()).toMatchObject({ cost_nanos: 126_000, cost: 0.000126 });
});

describeWith(LLAMA_NEEDS, "a real llama-server", () => {
  let llama;
  beforeAll(async () => {
    llama = await startLlama(4096);
  });
  afterAll(() => llama.close());

  it("tells its context and that it calls tools", async () => {
    const { model } = await connect({ VIGIA_MODEL_CANDIDATES: llama.url });
    expect(model.info).toMatchObject({ id: "tiny", provider: "llama.cpp", context_tokens: 4096, tools: true });
    expect(model.info.warnings).toEqual([expect.stringContaining("-c 32768")]);
  });

  it("takes a text that was cut in the middle of a character", async () => {
    const { ask } = await connect(llama.env);
    const messages = [{ role: "user", parts: [{ type: "text", text: "Cut \ud83d" }] }];
    expect((await ask({ messages, maxOutputTokens: 1 })).type).toBe("done");
  });

  it("makes the call that the test proxy forces", async () => {
    const { ask } = await connect((await llama.forcing("lookup", { id: "b" })).env);
    expect((await ask({ ...hello, tools: [lookup] })).message.parts.at(-1)).toMatchObject({ arguments: '{"id":"b"}' });
  });

  it.each(DIALECTS)("reports an overflow and a cut call in %s", async (dialect) => {
    const { ask } = await connect({ ...llama.env, VIGIA_MODEL_API: dialect });
    await expect(ask({ ...hello, system: "x".repeat(5000) })).rejects.toMatchObject({ rule: "context_overflow" });
    expect((await ask({ ...hello, tools: [lookup], toolChoice: "required", maxOutputTokens: 38 })).stop).toBe("length");
  });
});
