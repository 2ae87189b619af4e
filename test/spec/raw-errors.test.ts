import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { CODECS } from "../../src/models/dialects/index.ts";
import { DIALECTS } from "../../src/models/model.ts";
import { always, breaksOff, fails, hangs, overflows, says, scripted } from "../fakes/scripted-model.ts";
import { eventsOf, greeting, rawRoutes, threeDialects, UPSTREAM_KEY } from "../support/raw-routes.ts";

const PAIRINGS = DIALECTS.flatMap((client) => DIALECTS.map((model) => ({ client, model })));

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

/** Checks that a reply is an error in that dialect's own shape, and returns its inner part. */
async function errorOf(dialect, pending: Promise<Response>, status: number) {
  const response = await pending;
  const body = await response.json();
  expect([response.status, body.error?.message]).toEqual([status, expect.any(String)]);
  expect(Object.keys(body)).toEqual(dialect === "messages" ? ["type", "error", "request_id"] : ["error"]);
  if (dialect !== "messages")
    expect(Object.keys(body.error)).toEqual(expect.arrayContaining(["type", "param", "code"]));
  expect(JSON.stringify(body)).not.toContain(UPSTREAM_KEY);
  return { ...body.error, headers: response.headers };
}

describe.each(DIALECTS)("errors in %s", (dialect) => {
  const pick = (openAi: string, anthropic: string) => (dialect === "messages" ? { type: anthropic } : { code: openAi });

  it("a wrong key", async () => {
    const response = vigia.send(dialect, greeting(dialect, "chat"), { headers: { authorization: "Bearer wrong" } });
    expect(await errorOf(dialect, response, 401)).toMatchObject(pick("invalid_api_key", "authentication_error"));
  });

  it.each(["", "{", "[]", "null", '{"model":5}', '{"model":"chat"}'])("the body %j", async (body) => {
    expect(await errorOf(dialect, vigia.send(dialect, body), 400)).toMatchObject({ type: "invalid_request_error" });
  });

  it("a body nested too deep to be sent on", async () => {
    const body = JSON.stringify(greeting(dialect, dialect, { extra: 0 })).replace(
      '"extra":0',
      `"extra":${"[".repeat(20_000)}${"]".repeat(20_000)}`,
    );
    expect((await errorOf(dialect, vigia.send(dialect, body), 400)).message).toContain("nested at most");
  });

  it("a silent stream is kept alive", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    upstream.script([says("Half"), hangs()]);
    const { body } = await vigia.send(dialect, greeting(dialect, "chat", { stream: true }));
    vi.advanceTimersByTime(15_000);
    let text = "";
    for await (const chunk of body) {
      text += Buffer.from(chunk);
      if (text.includes("\n:") || text.startsWith(":")) break;
    }
    expect(text).toMatch(/^: keep-alive\n\n/m);
  });

  it("an unknown model", async () => {
    const error = await errorOf(dialect, vigia.send(dialect, greeting(dialect, "chta")), 404);
    expect(error).toMatchObject({
      ...pick("model_not_found", "not_found_error"),
      message: expect.stringContaining('"chat"?'),
    });
  });

  it("an overflow, in the words that clients look for", async () => {
    upstream.script(overflows());
    const error = await errorOf(dialect, vigia.send(dialect, greeting(dialect, "chat", { stream: true })), 400);
    if (dialect === "messages") expect(error.message).toMatch(/^prompt is too long/);
    else expect(error.code).toBe("context_length_exceeded");
  });

  it.each([
    [500, 500],
    [529, 529],
    [422, 400],
    [401, 424],
    [402, 424],
  ])("an upstream's %i before the stream is %i, and never shows its key", async (given, status) => {
    upstream.script(fails(given, `No luck with ${UPSTREAM_KEY}`));
    await errorOf(dialect, vigia.send(dialect, greeting(dialect, dialect, { stream: true })), status);
  });

  it("an upstream's throttling keeps its wait", async () => {
    upstream.script(fails(429, "Slow down", { "retry-after": "7" }));
    const error = await errorOf(dialect, vigia.send(dialect, greeting(dialect, "chat")), 429);
    expect(error).toMatchObject(pick("rate_limit_exceeded", "rate_limit_error"));
    expect(error.headers.get("retry-after")).toBe("7");
  });

  it("an exhausted budget, which is not to be tried again", async () => {
    const user = await vigia.addUser(`broke ${dialect}`);
    await vigia.models.allowances.set(user.id, { monthly_budget: 0 });
    const asked = upstream.requests.length;
    const error = await errorOf(dialect, user.send(dialect, greeting(dialect, "chat")), 429);
    expect(error).toMatchObject(pick("insufficient_quota", "rate_limit_error"));
    expect(error.headers.get("x-should-retry")).toBe("false");
    expect(upstream.requests).toHaveLength(asked);
  });
});

describe.each(PAIRINGS)("$client in front of $model", ({ client, model }) => {
  it.each([
    ["reports an error", fails(500, `Broke on ${UPSTREAM_KEY}`)],
    ["drops the connection", breaksOff()],
  ])("ends the stream with its own error when the upstream %s", async (_, failure) => {
    upstream.script([says("Half"), failure]);
    const events = await eventsOf(vigia.send(client, greeting(client, model, { stream: true })));
    const error = { message: expect.any(String) };
    const last = {
      chat: { error: { ...error, type: "server_error" } },
      responses: {
        type: "response.failed",
        sequence_number: events.length - 1,
        response: { id: events[0].response?.id, error },
      },
      messages: { type: "error", error: { ...error, type: "api_error" } },
    };
    expect(events.at(-1)).toMatchObject(last[client]);
    expect(JSON.stringify(events)).toContain("Half");
    expect(JSON.stringify(events)).not.toContain(UPSTREAM_KEY);
  });

  it.each([true, false])("cancels the upstream when the client leaves, stream: %s", async (stream) => {
    upstream.script([says("Half"), hangs()]);
    const asked = upstream.requests.length;
    const controller = new AbortController();
    vigia.send(client, greeting(client, model, { stream }), { signal: controller.signal }).catch(() => {});
    await vi.waitFor(() => expect(upstream.requests).toHaveLength(asked + 1), { timeout: 20_000, interval: 5 });
    controller.abort();
    await vi.waitFor(() => expect(upstream.requests.at(-1).cancelled).toBe(true), { timeout: 20_000, interval: 5 });
  });
});

const userSends = (part: object) => [{ role: "user", content: [part] }];
const tool = (type: string) => ({ tools: [{ type, name: "x" }] });
const IMAGE_URL = "http://images.example.test/a.png";

describe("what no upstream is sent", () => {
  const hostedInResponses =
    "web_search web_search_preview file_search code_interpreter image_generation mcp programmatic_tool_calling tool_search computer computer_use_preview shell local_shell apply_patch yet_unknown";
  const hostedInMessages =
    "web_search_20250305 web_fetch_20250910 code_execution_20250825 tool_search_tool_regex_20251119 bash_20250124 text_editor_20250728 memory_20250818 computer_20250124";

  it.each([
    ["chat", "web_search", tool("web_search")],
    ["chat", "web_search_options", { web_search_options: {} }],
    ["chat", "image_url", { messages: userSends({ type: "image_url", image_url: { url: IMAGE_URL } }) }],
    ["chat", "video_url", { messages: userSends({ type: "video_url", video_url: { url: IMAGE_URL } }) }],
    ["chat", "input_audio", { messages: userSends({ type: "input_audio", input_audio: { data: IMAGE_URL } }) }],
    ["chat", "file", { messages: userSends({ type: "file", file: { file_id: "file-1" } }) }],
    ...hostedInResponses.split(" ").map((type) => ["responses", type, tool(type)]),
    ["responses", "mcp", { tools: [{ type: "namespace", name: "n", tools: [{ type: "mcp" }] }] }],
    ["responses", "web_search", { tools: [{ type: "web_search", external_web_access: true }] }],
    ["responses", "file_search", { tool_choice: { type: "file_search" } }],
    ["responses", "previous_response_id", { previous_response_id: "resp_1" }],
    ["responses", "conversation", { conversation: "conv_1" }],
    ["responses", "background", { background: true }],
    ["responses", "item_reference", { input: [{ type: "item_reference", id: "msg_1" }] }],
    ["responses", "item_reference", { input: [{ id: "msg_1" }] }],
    ["responses", "additional_tools", { input: [{ type: "additional_tools", role: "developer", tools: [] }] }],
    ["responses", "web_search_call", { input: [{ type: "web_search_call" }] }],
    ["responses", "image_url", { input: userSends({ type: "input_image", image_url: IMAGE_URL }) }],
    ["responses", "content[0]", { input: userSends({ type: "input_file", file_url: IMAGE_URL }) }],
    ...hostedInMessages.split(" ").map((type) => ["messages", type, tool(type)]),
    ["messages", "mcp_servers", { mcp_servers: [{ type: "url" }] }],
    ["messages", "container", { container: "container_1" }],
    ["messages", "source", { messages: userSends({ type: "image", source: { type: "url", url: IMAGE_URL } }) }],
    [
      "messages",
      "content[0].content[0].source",
      {
        messages: userSends({
          type: "tool_result",
          tool_use_id: "a",
          content: [{ type: "document", source: { type: "url", url: IMAGE_URL } }],
        }),
      },
    ],
  ])("%s: %s", async (dialect, named, fields) => {
    const asked = upstream.requests.length;
    for (const model of DIALECTS) {
      const error = await errorOf(dialect, vigia.send(dialect, greeting(dialect, model, fields)), 400);
      expect(error.message).toContain(named);
    }
    expect(upstream.requests).toHaveLength(asked);
  });

  it("names the parameter at fault", async () => {
    const faulty = (fields) => errorOf("chat", vigia.send("chat", greeting("chat", "chat", fields)), 400);
    expect((await faulty(tool("web_search"))).param).toBe("tools[0].type");
    expect((await faulty({ messages: [{ role: "robot" }] })).param).toBe("messages[0].role");
    expect(await faulty({ tools: [{ type: "function", function: {} }] })).toMatchObject({
      param: "tools[0].function.name",
      message: "tools[0].function.name is required.",
    });
  });

  it("judges a tool by its type, not its name", async () => {
    upstream.script(says("Fine"));
    const tools = [{ name: "web_search", input_schema: { type: "object" } }];
    expect((await vigia.send("messages", greeting("messages", "chat", { tools }))).status).toBe(200);
  });

  it("refuses what it cannot translate, and passes it where it need not", async () => {
    upstream.script(says("Fine"));
    expect((await errorOf("chat", vigia.send("chat", greeting("chat", "messages", { n: 2 })), 400)).param).toBe("n");
    expect((await vigia.send("chat", greeting("chat", "chat", { n: 2 }))).status).toBe(200);
  });

  it("asks no upstream to store anything", async () => {
    upstream.script(always(says("Fine")));
    await vigia.send("responses", greeting("responses", "responses", { store: true }));
    await vigia.send("chat", greeting("chat", "chat", { store: true }));
    expect(upstream.requests.slice(-2).map(({ body }) => body.store)).toEqual([false, undefined]);
  });
});

it.each(DIALECTS)("any JSON in any field of a %s request is read or refused, and never a bug", (dialect) => {
  const type = fc.constantFrom(
    ..."text image image_url input_image file document tool_use tool_result thinking message reasoning function_call function_call_output function custom namespace".split(
      " ",
    ),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 1 }), fc.array(tie("part"), { maxLength: 3 })),
    part: fc.record(
      {
        type,
        role: fc.constantFrom("user", "assistant", "system", "tool"),
        content: tie("value"),
        text: tie("value"),
        source: tie("value"),
        tools: tie("value"),
        name: tie("value"),
      },
      { requiredKeys: [] },
    ),
  }));
  const field = fc.constantFrom(
    "messages",
    "input",
    "system",
    "tools",
    "tool_choice",
    "thinking",
    "text",
    "response_format",
    "stop",
  );
  fc.assert(
    fc.property(field, value, (name, given) => {
      try {
        CODECS[dialect].readRequest(greeting(dialect, "chat", { [name]: given }));
      } catch (error) {
        expect(error).toMatchObject({ code: "invalid_input" });
      }
    }),
  );
});
