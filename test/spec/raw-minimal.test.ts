import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { DIALECTS } from "../../src/models/model.ts";
import { listen } from "../support/http.ts";
import { eventsOf, greeting, rawRoutes, threeDialects } from "../support/raw-routes.ts";
import { ROUND_TRIPS } from "../support/round-trips.ts";

// This upstream shares no code with vigia. It has no list of models, no media types, no ids and no usage.
let replies: string[];
let upstream;
let vigia;
beforeAll(async () => {
  upstream = await listen(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    await json(request);
    response.end(replies.shift());
  });
  vigia = await rawRoutes(threeDialects(upstream.url, "bare"));
});
afterAll(async () => {
  await vigia.close();
  await upstream.close();
});

const events = (...list: object[]) => list.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const whole = (message: object, rest = {}) => JSON.stringify({ choices: [{ message }], ...rest });
const oneChunk = (delta: object) => `${events({ choices: [{ delta }] })}data: [DONE]\n\n`;
const CALLS = {
  tool_calls: [{ function: { name: "lookup", arguments: { id: "a" } } }, { function: { name: "list", arguments: "" } }],
};

describe.each(DIALECTS)("a %s client in front of the barest server", (client) => {
  it.each([
    ["whole", false, whole],
    ["whole", true, whole],
    ["in one chunk", false, oneChunk],
    ["in one chunk", true, oneChunk],
  ])("makes a round trip on replies that come %s, stream: %s", async (_, stream, written) => {
    replies = [written(CALLS), written({ content: "Done" })];
    const trip = await ROUND_TRIPS[client]({ ...vigia, model: "chat", stream });
    expect(trip).toMatchObject({
      calls: [
        ["lookup", { id: "a" }],
        ["list", {}],
      ],
      endedWell: true,
      answer: "Done",
    });
    expect(trip.tokens).toBeGreaterThan(0);
  });

  it.each(["abort", "error"])("is told of a reply that ends with %j", async (finish_reason) => {
    replies = [events({ choices: [{ delta: { content: "Half" } }] }, { choices: [{ delta: {}, finish_reason }] })];
    const last = (await eventsOf(vigia.send(client, greeting(client, "chat", { stream: true })))).at(-1);
    expect((last.response ?? last).error.message).toContain(finish_reason);
  });
});

it("gives a Messages client the usage without which it throws", async () => {
  replies = [
    events(
      { type: "message_start", message: { role: "assistant" } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Done" } },
      { type: "message_delta", delta: { stop_reason: "end_turn" } },
    ),
  ];
  const message = await vigia.anthropic.messages.stream(greeting("messages", "messages")).finalMessage();
  expect(message).toMatchObject({ content: [{ text: "Done" }], usage: { output_tokens: 2 } });
});

it("gives a Responses client a usage with a total", async () => {
  const output = [{ type: "message", content: [{ type: "output_text", text: "Done" }] }];
  replies = [events({ type: "response.completed", response: { status: "completed", output } })];
  const [{ response }] = await eventsOf(vigia.send("responses", greeting("responses", "responses", { stream: true })));
  expect(response.usage).toMatchObject({ output_tokens: 2, total_tokens: response.usage.input_tokens + 2 });
});

it("charges an estimate for a call that the server counts as nothing", async () => {
  const user = await vigia.addUser("bea");
  replies = [whole({ content: "Done" }, { usage: { prompt_tokens: 0, completion_tokens: 0 } })];
  await user.send("chat", greeting("chat", "chat"));
  const { totals } = await (await user.get("/v1/usage")).json();
  expect(totals).toMatchObject({ calls: 1, estimated_calls: 1, output_tokens: 2 });
});

it("does not call a reply cut that ended by itself at the cap", async () => {
  replies = [whole({ content: "Done" }, { usage: { prompt_tokens: 5, completion_tokens: 500 } })];
  expect((await vigia.anthropic.messages.create(greeting("messages", "chat"))).stop_reason).toBe("end_turn");
});
