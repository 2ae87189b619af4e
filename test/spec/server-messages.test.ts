/** The codes and values beside the English text of the server, chat, the models and the web. */
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Conversation, Evidence } from "../../src/chat/protocol.ts";
import { ErrorBody, Status } from "../../src/server/schema.ts";
import { fakeAhmia, onionHost } from "../fakes/ahmia.ts";
import { calls, fails, says, scripted, stops } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { freePort } from "../support/http.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";

const KEY = "made-up-model-key";

let model;
let ahmia;
let deadHost: string;
let vigia: Vigia;

beforeAll(async () => {
  const entries = [{ url: `http://${onionHost(1)}/` }, { url: "http://outdated.onion/" }];
  [model, ahmia] = await Promise.all([scripted(), fakeAhmia(entries)]);
  model.listing.max_model_len = 15_000;
  deadHost = `127.0.0.1:${await freePort()}`;
  const web = { VIGIA_SEARXNG_URL: `http://${deadHost}`, VIGIA_DARKWEB_ENGINES: "ahmia", VIGIA_AHMIA_URL: ahmia.url };
  vigia = await startVigia(testEnv({ ...model.env, ...web, VIGIA_MODEL_KEY: KEY, VIGIA_SANDBOX: "process" }));
});

afterAll(async () => {
  for (const server of [vigia, model, ahmia]) await server.close();
});

const codedError = async (path: string, init = {}) =>
  ErrorBody.parse((await vigia.api(path, init)).body).error.message_coded;

/** As it is read back from the store, through the published schema. */
async function storedTurn(...script) {
  model.script(...script);
  const { conversationId } = await vigia.chat({ text: "Search the dark web", web: true });
  const path = `/chat/conversations/${conversationId}`;
  return { ...Conversation.parse((await vigia.api(path)).body).turns[0], path };
}

describe("an error of the API", () => {
  it("has a code, and the facts of its text as values", async () => {
    const read = (url: string) => codedError("/v1/web/read", { json: { url } });
    expect(await read("https://example.test:8443/")).toEqual({ code: "destination.port", values: { port: 8443 } });
    expect(await read("https://example.test/.env")).toEqual({
      code: "web.exposed_file",
      values: { kind: "environment" },
    });
    expect(await codedError("/v1/me", { headers: { authorization: "Bearer wrong" } })).toEqual({
      code: "server.key_unknown",
      values: {},
    });
    expect(await codedError("/v1/usage?month=soon")).toEqual({ code: "accounts.invalid_month", values: {} });
    expect(await codedError("/chat/conversations/none")).toEqual({ code: "chat.no_such_conversation", values: {} });
  });

  it("has each of its causes as a message", async () => {
    const cause = { code: "net.unreachable", values: { host: deadHost, cause: { code: "connection.refused" } } };
    expect(await codedError("/v1/web/search", { json: { query: "xz" } })).toMatchObject({
      code: "web_search.failed",
      values: {
        offline: false,
        causes: [{ code: "web_search.provider_failed", values: { provider: "searxng", cause } }],
      },
    });
  });

  it("keeps its dialect's shape on a raw route", async () => {
    const json = { model: "absent", messages: [{ role: "user", content: "Hi" }] };
    const { error } = (await vigia.api("/v1/chat/completions", { json })).body;
    expect(Object.keys(error)).toEqual(["message", "type", "param", "code", "rule"]);
  });
});

describe("a turn", () => {
  it("has codes on its warnings, the model's own included", async () => {
    const { warnings } = await storedTurn([says("Half"), stops("length")]);
    const small = { code: "models.small_context", values: { model: "scripted", tokens: 15_000, server: null } };
    expect(warnings.map(({ message_coded }) => message_coded)).toEqual([
      small,
      { code: "turn.answer_cut", values: {} },
    ]);
    expect((await vigia.api("/v1/models")).body.data[0].warnings_coded).toEqual([small]);
  });

  it("has them on a failed call and on its own error, whose values hold no key", async () => {
    const turn = await storedTurn(calls("web_search", "{broken"), fails(500, `Bad day for ${KEY}`));
    expect(turn.tool_calls[0].error.message_coded).toEqual({ code: "turn.invalid_arguments", values: {} });
    expect(turn.error.message_coded).toEqual({
      code: "model_server.failed",
      values: { model: "scripted", status: 500, said: "Bad day for [key]" },
    });
  });

  it("has them on the state of each dark-web index", async () => {
    const { path, tool_calls } = await storedTurn(calls("darkweb_search", { query: "acme" }), says("Done."));
    const { output } = Evidence.parse((await vigia.api(`${path}/evidence/${tool_calls[0].id}`)).body);
    const parts = [
      { code: "darkweb.asked_on_open_web", values: { cause: { code: "darkweb.no_route" } } },
      { code: "darkweb.left_out", values: { count: 1, reason: "invalid_address" } },
    ];
    const state = { name: "ahmia", detail_coded: { code: "joined", values: { parts } } };
    expect(output).toMatchObject({ notice_coded: { code: "darkweb.notice" }, indexes: [state], sources: [state, {}] });
  });
});

it("the status has codes on each check's name, detail and remedy", async () => {
  const { checks } = Status.parse((await vigia.api("/v1/status")).body);
  expect(checks.filter(({ part }) => ["models", "web", "darkweb"].includes(part))).toMatchObject([
    {
      name_coded: { code: "models_check.model" },
      detail_coded: { code: "models_check.connected", values: { url: model.url, tokens: 15_000, others: 0 } },
      remedy_coded: { code: "models.small_context" },
    },
    { detail_coded: { code: "web_check.providers", values: { providers: ["searxng"] } } },
    { detail_coded: { code: "web_check.offline" } },
    {
      detail_coded: { code: "darkweb_check.without_tor", values: { indexes: ["ahmia"], falls_back: true } },
      remedy_coded: { code: "darkweb.allow_ahmia" },
    },
  ]);
});
