import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { DIALECTS } from "../../src/models/model.ts";
import { calls, says, scripted, sends, stops, thinks, uses } from "../fakes/scripted-model.ts";
import { LLAMA_NEEDS, startLlama } from "../support/llama.ts";
import { describeWith } from "../support/needs.ts";
import { eventsOf, greeting, rawRoutes, threeDialects, UPSTREAM_KEY } from "../support/raw-routes.ts";
import { LOOKUP, LOOKUP_RESULT, ROUND_TRIPS } from "../support/round-trips.ts";

const PAIRINGS = DIALECTS.flatMap((client) => DIALECTS.map((model) => ({ client, model })));
const BOTH_WAYS = PAIRINGS.flatMap((pairing) => [false, true].map((stream) => ({ ...pairing, stream })));

const { parameters, ...named } = LOOKUP;
const LOOKUP_IN = {
  chat: { type: "function", function: LOOKUP },
  responses: { type: "function", ...LOOKUP },
  messages: { ...named, input_schema: parameters },
};

async function meteredTokens(vigia): Promise<number> {
  const { totals } = await (await vigia.get("/v1/usage")).json();
  expect(totals.estimated_calls).toBe(0);
  return totals.input_tokens + totals.output_tokens;
}

describeWith(LLAMA_NEEDS, "the official clients against a real llama-server", () => {
  let llama;
  let upstream;
  let vigia;
  beforeAll(async () => {
    llama = await startLlama();
    upstream = await llama.proxy();
    vigia = await rawRoutes(threeDialects(upstream.url, "tiny"));
  });
  afterAll(async () => {
    await vigia.close();
    await llama.close();
  });

  it.each(BOTH_WAYS)("$client in front of $model, stream: $stream", async ({ client, model, stream }) => {
    const before = await meteredTokens(vigia);
    const trip = await ROUND_TRIPS[client]({ ...vigia, model, stream });
    expect(trip).toMatchObject({ calls: [["lookup", { id: "a-1" }]], endedWell: true, answer: "OK", model });
    expect((await meteredTokens(vigia)) - before).toBe(trip.tokens);
    for (const { tools } of upstream.bodies.slice(-2)) expect(tools).toMatchObject([LOOKUP_IN[model]]);
    expect(JSON.stringify(upstream.bodies.at(-1))).toContain(LOOKUP_RESULT);
  });
});

describe("any dialect in front of any model", () => {
  let upstream;
  let vigia;
  beforeAll(async () => {
    upstream = await scripted();
    vigia = await rawRoutes(threeDialects(upstream.url, "scripted"));
  });
  afterAll(async () => {
    await vigia.close();
    await upstream.close();
  });

  it.each(BOTH_WAYS)(
    "parallel calls: $client in front of $model, stream: $stream",
    async ({ client, model, stream }) => {
      upstream.script(
        [
          thinks("Two records"),
          says("Looking"),
          calls("lookup", { id: "a" }),
          calls("lookup", { id: "ñ" }),
          uses(100, 10, 40),
        ],
        [says("Both are fine"), uses(200, 5)],
      );
      expect(await ROUND_TRIPS[client]({ ...vigia, model, stream })).toEqual({
        calls: [
          ["lookup", { id: "a" }],
          ["lookup", { id: "ñ" }],
        ],
        endedWell: true,
        answer: "Both are fine",
        model,
        tokens: 315,
      });
      const { request, body, headers } = upstream.requests.at(-1);
      expect(request.messages.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "tool"]);
      expect(request.tools).toMatchObject([{ ...named, inputSchema: parameters }]);
      expect(body.model).toBe("scripted");
      expect(JSON.stringify(headers)).toContain(UPSTREAM_KEY);
      expect(JSON.stringify(headers)).not.toContain(vigia.key);
    },
  );

  it.each(PAIRINGS)("no tool and no prompt of vigia's: $client in front of $model", async ({ client, model }) => {
    upstream.script(says("Hi"));
    await vigia.send(client, greeting(client, model));
    const { body, request } = upstream.requests.at(-1);
    expect(body).not.toHaveProperty("tools");
    expect(request).toMatchObject({
      system: "",
      messages: [{ role: "user", parts: [{ type: "text", text: "Hello" }] }],
    });
  });

  it.each(PAIRINGS)("an image as data: $client in front of $model", async ({ client, model }) => {
    const url = "data:image/png;base64,AAEC";
    const content = {
      chat: { type: "image_url", image_url: { url } },
      responses: { type: "input_image", image_url: url },
      messages: { type: "image", source: { type: "base64", media_type: "image/png", data: "AAEC" } },
    };
    const turns = [{ role: "user", content: [content[client]] }];
    upstream.script(says("A picture"));
    await vigia.send(client, greeting(client, model, client === "responses" ? { input: turns } : { messages: turns }));
    expect(upstream.requests.at(-1).request.messages[0].parts).toEqual([
      { type: "image", mediaType: "image/png", base64: "AAEC" },
    ]);
  });

  it.each(BOTH_WAYS)(
    "reasoning, the cap and cached tokens: $client in front of $model, stream: $stream",
    async ({ client, model, stream }) => {
      upstream.script([thinks("Pondering"), says("Cut"), stops("length"), uses(100, 7, 40)]);
      const response = vigia.send(client, greeting(client, model, { stream, stream_options: { include_usage: true } }));
      const text = JSON.stringify(stream ? await eventsOf(response) : await (await response).json());
      const expected = {
        chat: [
          '"reasoning_content":"Pondering"',
          '"finish_reason":"length"',
          '"prompt_tokens":100',
          '"cached_tokens":40',
        ],
        responses: [
          '"summary_text","text":"Pondering"',
          '"reason":"max_output_tokens"',
          '"input_tokens":100',
          '"cached_tokens":40',
        ],
        messages: [
          '"thinking":"Pondering"',
          '"stop_reason":"max_tokens"',
          '"input_tokens":60',
          '"cache_read_input_tokens":40',
        ],
      };
      for (const fragment of expected[client]) expect(text).toContain(fragment);
    },
  );

  it.each(DIALECTS)("passes unknown fields both ways where both sides speak %s", async (dialect) => {
    const reply = { choices: [{ message: { content: "Hi" } }], output: [], content: [], novelty: 2 };
    upstream.script(sends(reply));
    const response = await vigia.send(dialect, greeting(dialect, dialect, { novelty: 1 }), {
      headers: { "anthropic-beta": "b" },
    });
    expect(await response.json()).toMatchObject({ ...reply, model: dialect });
    expect(upstream.requests.at(-1)).toMatchObject({ body: { novelty: 1 }, headers: { "anthropic-beta": "b" } });
  });

  it("lists its models to both clients", async () => {
    expect((await vigia.openai.models.list()).data.map(({ id }) => id)).toEqual(DIALECTS);
    expect((await vigia.anthropic.models.list()).data[0]).toMatchObject({
      type: "model",
      display_name: "chat",
      max_input_tokens: 131_072,
    });
    expect(await vigia.openai.models.retrieve("messages")).toMatchObject({
      object: "model",
      prices: { input: 3, output: 15 },
    });
  });

  it("estimates tokens without calling the model", async () => {
    const asked = upstream.requests.length;
    const count = async (content) =>
      (await vigia.anthropic.messages.countTokens({ model: "chat", messages: [{ role: "user", content }] }))
        .input_tokens;
    expect((await count("word ".repeat(700))) - (await count(""))).toBe(1000);
    expect(upstream.requests).toHaveLength(asked);
  });
});
