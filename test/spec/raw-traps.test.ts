import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { DIALECTS } from "../../src/models/model.ts";
import { calls, says, scripted, sends } from "../fakes/scripted-model.ts";
import { eventsOf, greeting, rawRoutes, threeDialects } from "../support/raw-routes.ts";
import { ROUND_TRIPS } from "../support/round-trips.ts";

let upstream;
let vigia;
beforeAll(async () => {
  upstream = await scripted();
  vigia = await rawRoutes(threeDialects(upstream.url, "scripted", "max_output_tokens = 4000"));
});
afterAll(async () => {
  await vigia.close();
  await upstream.close();
});

const chunk = (delta: object, finish_reason = null) => ({ id: "c", choices: [{ index: 0, delta, finish_reason }] });
const opens = (index, id, args) => ({ index, id, function: { name: "lookup", arguments: args } });
const adds = (index, args) => ({ index, function: { arguments: args } });
const pieces = (...list: object[]) => list.map((piece) => chunk({ tool_calls: [piece] }));
const COUNTED = { id: "c", choices: [], usage: { prompt_tokens: 5, completion_tokens: 3, total_tokens: 8 } };
const END = [chunk({}, "stop"), COUNTED, "data: [DONE]\n\n"];
const A = '{"id":"a"}';
const B = '{"id":"b"}';

/** What the upstream was sent for a request. */
async function forwarded(client, model, fields) {
  upstream.script(says("Fine"));
  const response = await vigia.send(client, greeting(client, model, fields));
  expect(response.status, await response.text()).toBe(200);
  return upstream.requests.at(-1).body;
}

describe.each(DIALECTS)("a %s client in front of a careless stream of chunks", (client) => {
  it.each([
    ["arguments in the chunk that opens the call", pieces(opens(0, "x", A), opens(1, "y", B))],
    [
      "a call that shares its chunk with text",
      [chunk({ content: "Hi", tool_calls: [opens(0, "x", A), opens(1, "y", B)] })],
    ],
    ["interleaved calls", pieces(opens(0, "x", '{"id"'), opens(1, "y", '{"id"'), adds(0, ':"a"}'), adds(1, ':"b"}'))],
    ["two whole calls at index 0", pieces(opens(0, "x", A), opens(0, "y", B))],
    [
      "calls without an index",
      pieces(opens(undefined, "x", '{"id"'), adds(undefined, ':"a"}'), opens(undefined, "y", B)),
    ],
    ["calls without an id", pieces(opens(0, undefined, A), opens(0, undefined, B))],
    ["a new id in every piece", pieces(opens(0, "x", '{"id"'), { ...adds(0, ':"a"}'), id: "z" }, opens(1, "y", B))],
    ["calls with one id", pieces(opens(0, "x", A), opens(1, "x", B))],
    ["the id and name in every piece", pieces(opens(0, "x", '{"id"'), opens(0, "x", ':"a"}'), opens(1, "y", B))],
    ["arguments as an object", pieces(opens(0, "x", { id: "a" }), opens(1, "y", { id: "b" }))],
  ])("%s, ended with 'stop'", async (_, chunks) => {
    upstream.script(sends(...chunks, ...END), says("Done"));
    const trip = await ROUND_TRIPS[client]({ ...vigia, model: "chat", stream: true });
    expect(trip).toMatchObject({
      calls: [
        ["lookup", { id: "a" }],
        ["lookup", { id: "b" }],
      ],
      endedWell: true,
    });
    const results = upstream.requests.at(-1).body.messages.filter(({ role }) => role === "tool");
    expect(new Set(results.map((result) => result.tool_call_id)).size).toBe(2);
  });

  it("empty arguments, and no finish reason", async () => {
    upstream.script(sends(...pieces(opens(0, "x", "")), COUNTED, "data: [DONE]"), says("Done"));
    expect((await ROUND_TRIPS[client]({ ...vigia, model: "chat", stream: true })).calls).toEqual([["lookup", {}]]);
  });
});

describe("blocks for a Messages client", () => {
  const outline = (events) =>
    events
      .filter(({ type }) => /content_block_st/.test(type))
      .map((event) => `${event.index} ${event.content_block?.type ?? "stop"}`);
  const stream = (model) => eventsOf(vigia.send("messages", greeting("messages", model, { stream: true })));
  const start = (index, content_block) => ({ type: "content_block_start", index, content_block });
  const delta = (index, partial_json) => ({
    type: "content_block_delta",
    index,
    delta: { type: "input_json_delta", partial_json },
  });
  const stop = (index) => ({ type: "content_block_stop", index });

  it("has no empty text block before a call", async () => {
    upstream.script(sends(chunk({ role: "assistant", content: "" }), ...pieces(opens(0, "x", A)), ...END));
    expect(outline(await stream("chat"))).toEqual(["0 tool_use", "0 stop"]);
  });

  it("neither overlaps blocks nor stops one twice, when the upstream does both", async () => {
    const use = (id) => ({ type: "tool_use", id, name: "lookup" });
    upstream.script(
      sends(
        { type: "message_start", message: { content: [], usage: { input_tokens: 1, output_tokens: 0 } } },
        ...[start(0, { type: "text", text: "" }), start(1, use("x")), start(2, use("y")), delta(2, B), delta(1, A)],
        ...[stop(0), stop(1), stop(1), stop(2)],
        { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 9 } },
      ),
    );
    const events = await stream("messages");
    expect(outline(events)).toEqual(["0 text", "0 stop", "1 tool_use", "1 stop", "2 tool_use", "2 stop"]);
    expect(events.filter(({ type }) => type === "content_block_delta")).toEqual([delta(1, A), delta(2, B)]);
    expect(events.slice(-2)).toMatchObject([{ delta: { stop_reason: "tool_use" } }, { type: "message_stop" }]);
  });

  it("says max_tokens, not tool_use, for a call that was cut", async () => {
    upstream.script(sends(...pieces(opens(0, "x", '{"id')), chunk({}, "length")));
    const message = await vigia.anthropic.messages.stream(greeting("messages", "chat")).finalMessage();
    expect(message).toMatchObject({ stop_reason: "max_tokens", content: [{ input: { malformed_arguments: '{"id' } }] });
  });
});

it("sends the chunk with the usage only to a client that asked for it", async () => {
  for (const model of DIALECTS) {
    upstream.script(says("Hi"));
    const text = await (await vigia.send("chat", greeting("chat", model, { stream: true }))).text();
    expect(text).not.toContain("usage");
    expect(text).toMatch(/\n\ndata: \[DONE\]\n\n$/);
  }
});

describe("reasoning that an upstream wants back", () => {
  const trip = (client, model) => ROUND_TRIPS[client]({ ...vigia, model, stream: true });
  const lastSent = () => upstream.requests.at(-1).body;

  it.each(DIALECTS)("Gemini's signature on a call, through %s", async (client) => {
    const extra_content = { google: { thought_signature: "sig" } };
    upstream.script(sends(...pieces({ ...opens(0, "x", A), extra_content }), ...END), says("Done"));
    await trip(client, "chat");
    expect(lastSent().messages[1].tool_calls[0].extra_content).toEqual(extra_content);
  });

  it.each(
    ["responses", "messages"].flatMap((client) => ["reasoning", "reasoning_content"].map((field) => [client, field])),
  )("through %s, in the upstream's own field %s", async (client, field) => {
    upstream.script(sends(chunk({ [field]: "Plan" }), ...pieces(opens(0, "x", A)), ...END), says("Done"));
    await trip(client, "chat");
    expect(lastSent().messages[1]).toEqual({
      role: "assistant",
      content: null,
      [field]: "Plan",
      tool_calls: expect.anything(),
    });
  });

  it("Anthropic's signature, through responses", async () => {
    const thinking = { type: "thinking", thinking: "Plan", signature: "sig" };
    const content = [
      thinking,
      { type: "redacted_thinking", data: "opaque" },
      { type: "tool_use", id: "x", name: "lookup", input: {} },
    ];
    upstream.script(sends({ content, stop_reason: "tool_use" }), says("Done"));
    await ROUND_TRIPS.responses({ ...vigia, model: "messages", stream: false });
    expect(lastSent().messages[1].content).toEqual(content);
  });

  it("OpenAI's encrypted reasoning, through messages", async () => {
    const reasoning = {
      type: "reasoning",
      summary: [{ type: "summary_text", text: "Plan" }],
      encrypted_content: "opaque",
    };
    const call = { type: "function_call", call_id: "x", name: "lookup", arguments: A };
    upstream.script(sends({ status: "completed", output: [reasoning, call] }), says("Done"));
    await ROUND_TRIPS.messages({ ...vigia, model: "responses", stream: false });
    expect(lastSent().input.slice(1, 3)).toEqual([reasoning, call]);
  });

  it("never reaches Anthropic without its own signature", async () => {
    const turns = (assistant) => ({
      messages: [
        { role: "user", content: "A" },
        { role: "assistant", ...assistant },
        { role: "user", content: "B" },
      ],
    });
    const text = { type: "text", text: "Hi" };
    const fromChat = await forwarded("chat", "messages", turns({ content: "Hi", reasoning_content: "Plan" }));
    const foreign = { type: "thinking", thinking: "Plan", signature: "vigia1.e30" };
    const afterSwitch = await forwarded("messages", "messages", turns({ content: [foreign, text] }));
    expect([fromChat, afterSwitch].map(({ messages }) => messages[1].content)).toEqual([[text], [text]]);
  });
});

describe("a request as Claude Code sends it", () => {
  const cached = { cache_control: { type: "ephemeral" } };
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAEC" } };
  const request = {
    max_tokens: 32_000,
    thinking: { type: "adaptive" },
    output_config: { effort: "high" },
    context_management: { edits: [] },
    metadata: { user_id: "u" },
    system: [
      { type: "text", text: "x-anthropic-billing-header: cc_version=1;" },
      { type: "text", text: "Be brief", ...cached },
    ],
    tools: [{ name: "lookup", input_schema: { type: "object" }, defer_loading: true, ...cached }],
    messages: [
      {
        role: "user",
        content: [
          { type: "text", text: "Check", ...cached },
          { type: "text", text: "" },
        ],
      },
      { role: "system", content: "A reminder" },
      {
        role: "assistant",
        content: [
          { type: "text", text: "" },
          { type: "tool_use", id: "x", name: "lookup", input: {} },
        ],
      },
      {
        role: "user",
        content: [
          { type: "text", text: "Go on" },
          { type: "tool_result", tool_use_id: "x", content: [image] },
        ],
      },
      { role: "assistant", content: "" },
    ],
  };

  it("has one system message, nothing empty, results first, and none of Anthropic's own fields", async () => {
    expect(await forwarded("messages", "chat", request)).toEqual({
      model: "scripted",
      max_tokens: 4000,
      reasoning_effort: "high",
      stream: false,
      tools: [{ type: "function", function: { name: "lookup", parameters: { type: "object" } } }],
      messages: [
        { role: "system", content: "Be brief" },
        { role: "user", content: "Check\n\nA reminder" },
        {
          role: "assistant",
          content: null,
          tool_calls: [{ id: "x", type: "function", function: { name: "lookup", arguments: "{}" } }],
        },
        { role: "tool", tool_call_id: "x", content: "(no text)" },
        {
          role: "user",
          content: [
            { type: "image_url", image_url: { url: "data:image/png;base64,AAEC" } },
            { type: "text", text: "Go on" },
          ],
        },
      ],
    });
  });

  it("changes only in its model and cap for an upstream of its own dialect", async () => {
    expect(await forwarded("messages", "messages", request)).toEqual({
      ...request,
      model: "scripted",
      max_tokens: 4000,
    });
  });

  it("keeps the budget for thinking below a cap that was lowered", async () => {
    const thinking = { type: "enabled", budget_tokens: 31_999 };
    expect(await forwarded("messages", "messages", { max_tokens: 32_000, thinking })).toMatchObject({
      max_tokens: 4000,
      thinking: { type: "enabled", budget_tokens: 3999 },
    });
  });
});

describe("a request as Codex sends it", () => {
  const LONG = `${"long.".repeat(13)}name`;
  const fn = (name) => ({ type: "function", name, parameters: { type: "object" } });
  const tools = [
    { type: "web_search", external_web_access: false },
    { type: "namespace", name: "mcp__vigia", tools: [fn("cve_lookup"), fn(LONG)] },
    {
      type: "custom",
      name: "apply_patch",
      description: "Edits",
      format: { type: "grammar", definition: "start: /.+/" },
    },
  ];
  const call = (call_id) => ({
    type: "function_call",
    call_id,
    namespace: "mcp__vigia",
    name: "cve_lookup",
    arguments: "",
  });
  const input = [
    { role: "developer", content: "One" },
    { type: "message", role: "developer", content: [{ type: "input_text", text: "Two" }] },
    { role: "user", content: "Check" },
    call("x.1"),
    call("y"),
    { role: "user", content: "Hurry" },
    { type: "function_call_output", call_id: "x.1", output: "X" },
    { type: "function_call_output", call_id: "y", output: [{ type: "input_text", text: "Y" }] },
  ];

  it("merges its calls into one message, with their results next", async () => {
    const flat = { function: { name: "mcp__vigia__cve_lookup", arguments: "{}" } };
    expect((await forwarded("responses", "chat", { tools, input })).messages).toMatchObject([
      { role: "system", content: "One\n\nTwo" },
      { role: "user", content: "Check" },
      {
        role: "assistant",
        tool_calls: [
          { id: "x.1", ...flat },
          { id: "y", ...flat },
        ],
      },
      { role: "tool", content: "X" },
      { role: "tool", content: "Y" },
      { role: "user", content: "Hurry" },
    ]);
  });

  it("gives Anthropic ids that it takes, and turns that alternate", async () => {
    expect((await forwarded("responses", "messages", { tools, input })).messages).toMatchObject([
      { role: "user" },
      { role: "assistant", content: [{ id: "x_1", input: {} }, { id: "y" }] },
      { role: "user", content: [{ tool_use_id: "x_1" }, { tool_use_id: "y" }, { text: "Hurry" }] },
    ]);
  });

  it("drops the idle web search, also when passing through", async () => {
    expect((await forwarded("responses", "responses", { tools })).tools).toEqual(tools.slice(1));
  });

  it("gets calls back under the namespace and name that it declared, in each item and in the whole", async () => {
    upstream.script((request) => request.tools.map(({ name }) => calls(name, { input: "text" })));
    const events = await eventsOf(vigia.send("responses", greeting("responses", "chat", { tools, stream: true })));
    const items = events.filter(({ type }) => type === "response.output_item.done").map(({ item }) => item);
    expect(items).toMatchObject([
      { type: "function_call", namespace: "mcp__vigia", name: "cve_lookup" },
      { type: "function_call", namespace: "mcp__vigia", name: LONG },
      { type: "custom_tool_call", name: "apply_patch", input: "text" },
    ]);
    expect(events.at(-1)).toMatchObject({ type: "response.completed", response: { output: items, store: false } });
    expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
    for (const { name } of upstream.requests.at(-1).request.tools) expect(name).toMatch(/^[A-Za-z0-9_-]{1,64}$/);
  });
});

it("carries settings from one dialect to the others", async () => {
  const schema = { type: "object" };
  const fields = {
    tools: [{ type: "function", function: { name: "f" } }],
    tool_choice: { type: "function", function: { name: "f" } },
    parallel_tool_calls: false,
    max_completion_tokens: 50,
    temperature: 1.5,
    stop: "END",
    response_format: { type: "json_schema", json_schema: { name: "s", schema } },
  };
  expect(await forwarded("chat", "messages", fields)).toMatchObject({
    tool_choice: { type: "tool", name: "f", disable_parallel_tool_use: true },
    max_tokens: 50,
    temperature: 1,
    stop_sequences: ["END"],
    output_config: { format: { type: "json_schema", schema } },
  });
  expect(await forwarded("chat", "responses", fields)).toMatchObject({
    tool_choice: { type: "function", name: "f" },
    parallel_tool_calls: false,
    max_output_tokens: 50,
    temperature: 1.5,
    text: { format: { type: "json_schema", name: "s", schema } },
  });
});
