import Anthropic from "@anthropic-ai/sdk";
import { build } from "esbuild";
import OpenAI from "openai";
import { afterAll, describe, expect, it } from "vitest";
import { NODE_BUNDLE } from "../../scripts/bundle.ts";
import { LOOKUP, LOOKUP_RESULT, ROUND_TRIPS } from "../support/round-trips.ts";
import { calls, fails, says, scripted, stops, thinks, uses } from "./scripted-model.ts";

const upstream = await scripted();
afterAll(() => upstream.close());

const openai = new OpenAI({ baseURL: upstream.url, apiKey: "key" });
const anthropic = new Anthropic({ baseURL: new URL(upstream.url).origin, apiKey: "key" });
const model = "scripted";
const messages = [{ role: "user", content: "Hello" }];

/** Each client's reply, which its own reader puts together if it is streamed. */
const ASK = {
  chat: (stream) =>
    stream
      ? openai.chat.completions
          .stream({ model, messages, stream_options: { include_usage: true } })
          .finalChatCompletion()
      : openai.chat.completions.create({ model, messages }),
  responses: (stream) =>
    stream
      ? openai.responses.stream({ model, input: "Hello" }).finalResponse()
      : openai.responses.create({ model, input: "Hello" }),
  messages: (stream) =>
    stream
      ? anthropic.messages.stream({ model, messages, max_tokens: 7 }).finalMessage()
      : anthropic.messages.create({ model, messages, max_tokens: 7 }),
};

const CUT_SHORT = {
  chat: {
    choices: [{ message: { content: "Cut it short" }, finish_reason: "length" }],
    usage: { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 40 }, completion_tokens: 7 },
  },
  responses: {
    output: [{ summary: [{ text: "Let me see" }] }, { content: [{ text: "Cut it short" }] }],
    incomplete_details: { reason: "max_output_tokens" },
    usage: { input_tokens: 100, input_tokens_details: { cached_tokens: 40 }, output_tokens: 7 },
  },
  messages: {
    content: [{ thinking: "Let me see", signature: expect.stringMatching(/./) }, { text: "Cut it short" }],
    stop_reason: "max_tokens",
    usage: { input_tokens: 60, cache_read_input_tokens: 40, output_tokens: 7 },
  },
};

const DIALECTS = Object.keys(ASK);

describe.each(DIALECTS.flatMap((dialect) => [true, false].map((stream) => ({ dialect, stream }))))(
  "the official client of $dialect, stream: $stream",
  ({ dialect, stream }) => {
    it("makes a round trip with parallel calls", async () => {
      upstream.script(
        [
          thinks("Two records"),
          says("Looking"),
          calls("lookup", { id: "a" }),
          calls("lookup", { id: "ñ🙂" }, "mine"),
          uses(100, 10, 40),
        ],
        [says("Both are fine"), uses(200, 5)],
      );
      expect(await ROUND_TRIPS[dialect]({ openai, anthropic, model, stream })).toEqual({
        calls: [
          ["lookup", { id: "a" }],
          ["lookup", { id: "ñ🙂" }],
        ],
        endedWell: true,
        answer: "Both are fine",
        model,
        tokens: 315,
      });
      const { request } = upstream.requests.at(-1);
      expect(request.tools).toEqual([
        { name: LOOKUP.name, description: LOOKUP.description, inputSchema: LOOKUP.parameters },
      ]);
      expect(request.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "tool"]);
      expect(request.messages[1].parts.at(-1)).toEqual({
        type: "tool_call",
        id: "mine",
        name: "lookup",
        arguments: '{"id":"ñ🙂"}',
      });
      expect(request.messages[3]).toEqual({
        role: "tool",
        callId: "mine",
        parts: [{ type: "text", text: LOOKUP_RESULT }],
      });
    });

    it("reads a reply that the cap cut short, and its counts", async () => {
      upstream.script([thinks("Let me see"), says("Cut it short"), stops("length"), uses(100, 7, 40)]);
      expect(await ASK[dialect](stream)).toMatchObject(CUT_SHORT[dialect]);
    });

    it("throws on an error status", async () => {
      upstream.script(fails(429, "Slow down"));
      await expect(ASK[dialect](stream)).rejects.toMatchObject({
        status: 429,
        message: expect.stringContaining("Slow down"),
      });
    });
  },
);

it("the official clients see an error in the middle of a stream", async () => {
  const step = [says("Half"), fails(500, "It broke")];
  upstream.script(step, step, step);
  await expect(ASK.chat(true)).rejects.toThrow("It broke");
  await expect(ASK.messages(true)).rejects.toThrow("It broke");
  expect(await ASK.responses(true)).toMatchObject({ status: "failed", error: { message: "It broke" } });
});

it("the deltas of Responses add up to its text, which the client otherwise takes from the last event", async () => {
  upstream.script(says("One two"));
  const snapshots = [];
  await openai.responses
    .stream({ model, input: "Hello" })
    .on("response.output_text.delta", ({ snapshot }) => snapshots.push(snapshot))
    .done();
  expect(snapshots).toEqual(["One", "One two"]);
});

it("runs none of the product's code for models", async () => {
  const { metafile } = await build({ ...NODE_BUNDLE, entryPoints: ["test/fakes/scripted-model.ts"], write: false });
  expect(Object.keys(metafile.inputs)).toContain("test/fakes/model-apis/chat.ts");
  expect(Object.keys(metafile.inputs).filter((path) => path.startsWith("src/models/"))).toEqual([]);
});
