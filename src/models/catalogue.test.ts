import { json } from "node:stream/consumers";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { testEnv } from "../../test/support/app.ts";
import { freePort, listen } from "../../test/support/http.ts";
import { createApp } from "../app/app.ts";
import { readModelSettings } from "../app/model-settings.ts";
import { modelsPart } from "../app/models.ts";

async function modelsOf(env = {}, config?: string) {
  const app = createApp(testEnv(env, config), "");
  onTestFinished(() => app.close());
  return app.use(modelsPart);
}

/** A server that answers each of these paths with JSON, or with what a function makes of the request's. */
async function serving(routes: Record<string, unknown>) {
  const server = await listen(async (request, response) => {
    const route = routes[request.url.split("?")[0]];
    const body = typeof route === "function" ? route(await json(request)) : route;
    response.writeHead(body ? 200 : 404).end(JSON.stringify(body));
  });
  onTestFinished(() => server.close());
  return server;
}

const listing = (owned_by: string, ...ids: string[]) => ({
  "/v1/models": { data: ids.map((id) => ({ id, owned_by })) },
});
const idsOf = async ({ catalogue }) => (await catalogue.list()).map(({ id }) => id);

describe("with nothing set", () => {
  it("says how to connect a model", async () => {
    const models = await modelsOf();
    await expect(models.catalogue.get()).rejects.toMatchObject({
      rule: "no_model",
      message: expect.stringContaining("Ollama"),
    });
    expect(await models.checks()).toMatchObject([
      { status: "off", remedy: expect.stringContaining("VIGIA_MODEL_URL") },
    ]);
  });

  it("would look at the usual ports of loopback, and nowhere else", () => {
    const { VIGIA_MODEL_CANDIDATES: _, ...env } = testEnv({ OPENAI_API_KEY: "unused-offline" });
    const { candidates, offered } = readModelSettings(createApp(env, "")).sources;
    expect(candidates.map(({ upstream }) => upstream.url)).toEqual(
      [11434, 9931, 1234, 8000, 8080].map((port) => `http://127.0.0.1:${port}/v1`),
    );
    expect(offered).toEqual([]);
  });

  it("passes over closed ports and other programs, and reads vLLM's context", async () => {
    const other = await serving({ "/v1/models": "<html>" });
    const vllm = await serving({
      "/v1/models": { data: [{ id: "org/big", owned_by: "vllm", max_model_len: 16_000 }] },
    });
    const models = await modelsOf({
      VIGIA_MODEL_CANDIDATES: `127.0.0.1:${await freePort()}, ${other.url} ${vllm.url}/v1/`,
    });
    expect(await models.catalogue.list()).toMatchObject([
      { id: "org/big", provider: "vllm", context_tokens: 16_000, warnings: [] },
    ]);
    expect(await models.checks()).toMatchObject([{ status: "ok" }]);
  });

  it("prefers Ollama's model that calls tools, and loads it to learn its real context", async () => {
    const capabilities = {
      "plain:1b": ["completion"],
      "able:latest": ["completion", "tools"],
      "vectors:1": ["embedding"],
    };
    const running = { models: [] };
    const ollama = await serving({
      ...listing("library", ...Object.keys(capabilities)),
      "/api/show": ({ model }) => ({
        capabilities: capabilities[model],
        parameters: model === "plain:1b" ? "num_ctx   32768" : "",
      }),
      "/api/ps": running,
      "/api/generate": ({ model }) => ({ done: running.models.push({ name: model, context_length: 4096 }) > 0 }),
    });
    const models = await modelsOf({ VIGIA_MODEL_CANDIDATES: ollama.url });
    expect(await models.catalogue.list()).toMatchObject([
      { id: "able:latest", provider: "ollama", tools: true, context_tokens: null },
      {
        id: "plain:1b",
        tools: false,
        context_tokens: 32_768,
        warnings: [expect.stringContaining("cannot call tools")],
      },
    ]);
    expect(running.models).toEqual([]);
    expect((await models.catalogue.get("Able")).info).toMatchObject({
      context_tokens: 4096,
      warnings: [expect.stringContaining("OLLAMA_CONTEXT_LENGTH")],
    });
    expect(await models.checks()).toMatchObject([{ status: "warning" }]);
  });

  it("refuses a raw call that a model which Ollama has yet to load would cut short", async () => {
    const running = { models: [] };
    const ollama = await serving({
      ...listing("library", "m"),
      "/api/ps": running,
      "/api/generate": () => ({ done: running.models.push({ name: "m", context_length: 4096 }) > 0 }),
    });
    const { relay } = await modelsOf({ VIGIA_MODEL_CANDIDATES: ollama.url });
    const call = { dialect: "responses", body: { model: "m", input: "word ".repeat(9000) }, headers: {} };
    await expect(relay({ ...call, signal: new AbortController().signal })).rejects.toMatchObject({
      rule: "context_overflow",
    });
  });

  it("prefers the model that LM Studio has loaded", async () => {
    const data = [
      { id: "b", state: "loaded", loaded_context_length: 8192, capabilities: ["tool_use"] },
      { id: "c", type: "embeddings" },
    ];
    const studio = await serving({ ...listing("organization_owner", "a", "b", "c"), "/api/v0/models": { data } });
    expect(await (await modelsOf({ VIGIA_MODEL_CANDIDATES: studio.url })).catalogue.list()).toMatchObject([
      { id: "b", provider: "lmstudio", context_tokens: 8192, tools: true },
      { id: "a", context_tokens: null, tools: null },
    ]);
  });

  it("finds a server that starts later", async () => {
    const routes = {};
    const models = await modelsOf({ VIGIA_MODEL_CANDIDATES: (await serving(routes)).url });
    expect(await idsOf(models)).toEqual([]);
    Object.assign(routes, listing("me", "late"));
    await vi.waitFor(async () => expect(await idsOf(models)).toEqual(["late"]), { timeout: 20_000 });
  });
});

describe("hosted providers", () => {
  const at = (name: string, url: string) => `[models.providers.${name}]\nurl = "${url}"\n`;

  it("offers OpenAI's chat models, the newest plain one first, and none that searches by itself", async () => {
    const openai = await serving(
      listing("system", "tts-1", "gpt-4o", "gpt-5", "gpt-5.2", "gpt-5-search-api", "text-embedding-3-small", "o3"),
    );
    const models = await modelsOf({ OPENAI_API_KEY: "k" }, at("openai", openai.url));
    expect(await idsOf(models)).toEqual(["gpt-5.2", "gpt-5", "gpt-4o", "o3"]);
    expect(await models.catalogue.find("gpt-4o")).toMatchObject({
      info: { dialect: "responses" },
      takesReasoningEffort: false,
    });
  });

  it("never moves a conversation from a local model that went down to a hosted one", async () => {
    const routes = listing("me", "private");
    const anthropic = await serving(listing("", "claude-haiku", "claude-sonnet"));
    const env = { ANTHROPIC_API_KEY: "k", VIGIA_MODEL_CANDIDATES: (await serving(routes)).url };
    const models = await modelsOf(env, at("anthropic", anthropic.url));
    expect(await idsOf(models)).toEqual(["private", "claude-sonnet", "claude-haiku"]);
    routes["/v1/models"] = undefined;
    await models.catalogue.refresh();
    expect((await models.catalogue.get()).info.id).toBe("private");
    expect(await models.checks()).toMatchObject([{ status: "failed" }]);
  });

  it("contacts no built-in address when offline", async () => {
    const models = await modelsOf({ ANTHROPIC_API_KEY: "k" }, `[models.catalogue.s]\nprovider = "anthropic"`);
    expect(await models.checks()).toMatchObject([
      { status: "failed", detail: expect.stringContaining("VIGIA_OFFLINE=1") },
    ]);
  });
});

describe("settings", () => {
  it("offers only the catalogue, with its default first and its word over the server's", async () => {
    const server = await serving({ "/v1/models": { data: [{ id: "real", max_model_len: 9000 }, { id: "unpriced" }] } });
    const config = `
      [models]
      default = "b"
      [models.providers.lab]
      url = "${server.url}"
      [models.catalogue]
      a = { provider = "lab", upstream_name = "real" }
      b = { provider = "lab", upstream_name = "real", context_tokens = 64000, prices = { input = 1, output = 2 } }`;
    const models = await modelsOf({ VIGIA_MODEL_CANDIDATES: server.url }, config);
    expect(await models.catalogue.list()).toMatchObject([
      { id: "b", context_tokens: 64_000, prices: { input: 1, cached_input: 1, output: 2 } },
      { id: "a", context_tokens: 9000, prices: null },
    ]);
    await expect(models.catalogue.get("unpriced")).rejects.toMatchObject({
      code: "not_found",
      rule: "model_not_found",
    });
    expect(await idsOf(await modelsOf({ VIGIA_MODEL: "a" }, config))).toEqual(["a", "b"]);
  });

  it.each(["", "/", "/v1", "/v1/chat/completions"])("understands a URL that ends in %j", async (ending) => {
    expect(await idsOf(await modelsOf({ VIGIA_MODEL_URL: (await serving(listing("me", "m"))).url + ending }))).toEqual([
      "m",
    ]);
  });

  it("keeps what it knew of a declared model while its server's list fails", async () => {
    const routes = { "/v1/models": { data: [{ id: "m", max_model_len: 8192 }] } };
    const server = await serving(routes);
    const { catalogue } = await modelsOf({ VIGIA_MODEL_URL: server.url, VIGIA_MODEL: "m" });
    await catalogue.refresh();
    await server.close();
    expect(await catalogue.refresh()).toMatchObject({ endpoints: [{ info: { context_tokens: 8192 } }], faults: [{}] });
  });

  it("asks for a model's name when the server lists none", async () => {
    const { catalogue } = await modelsOf({ VIGIA_MODEL_URL: (await serving({})).url });
    await expect(catalogue.get()).rejects.toThrow("lists no models. Name one in VIGIA_MODEL");
  });

  it.each([404, 405, 501])("uses a server that answers %i for its list of models", async (status) => {
    const server = await listen((_, response) => response.writeHead(status).end());
    onTestFinished(() => server.close());
    const models = await modelsOf({ VIGIA_MODEL_URL: server.url, VIGIA_MODEL: "m" });
    expect((await models.catalogue.get()).info).toMatchObject({ id: "m", context_tokens: null });
    expect(await models.checks()).toMatchObject([{ status: "ok" }]);
  });

  it.each([
    [{ VIGIA_MODEL_URL: "ftp://host" }, "", "VIGIA_MODEL_URL must be a URL"],
    [{ VIGIA_MODEL_URL: "http://127.0.0.1:1", VIGIA_MODEL_API: "soap" }, "", "one of: chat, responses, messages"],
    [{}, `[models.catalogue.a]\nprovider = "lab"`, "needs models.providers.lab.url"],
    [{}, `[models.catalogue.a]\nprovider = "vllm"\ncontext = 5`, "no field called context"],
    [
      {},
      `[models.catalogue.a]\nprovider = "vllm"\nprices = { input = -1, output = 1 }`,
      "prices.input must be at least 0",
    ],
  ])("refuses %j %j", async (env, config, message) => {
    await expect(modelsOf(env, config)).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining(message),
    });
  });
});
