import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { modelsPart } from "../../src/app/models.ts";
import { CODECS } from "../../src/models/dialects/index.ts";
import type { Dialect } from "../../src/models/model.ts";
import { testEnv } from "./app.ts";
import { startVigia } from "./surfaces.ts";

export const UPSTREAM_KEY = "sk-upstream-0123456789";

/** A catalogue with one model for each dialect, named after it, all on one upstream. */
export function threeDialects(url: string, upstreamName: string, extra = ""): string {
  const entry = (dialect: string) => `
    [models.providers.${dialect}]
    url = "${url}"
    api = "${dialect}"
    key_env = "UPSTREAM_KEY"
    [models.catalogue.${dialect}]
    provider = "${dialect}"
    upstream_name = "${upstreamName}"
    prices = { input = 3, cached_input = 0.3, output = 15 }
    ${extra}`;
  return Object.keys(CODECS).map(entry).join("\n");
}

/** The smallest valid request of a dialect. */
export function greeting(dialect: Dialect, model: string, fields: object = {}) {
  const messages = [{ role: "user", content: "Hello" }];
  const bodies = { chat: { messages }, responses: { input: "Hello" }, messages: { messages, max_tokens: 500 } };
  return { model, ...bodies[dialect], ...fields };
}

/** The real server, a user "ana" with a key, and the official clients pointed at it. */
export async function rawRoutes(config: string) {
  const server = await startVigia(testEnv({ UPSTREAM_KEY }, config));

  async function addUser(name: string) {
    const { userId: id, key } = await server.as(name);
    const headers = { authorization: `Bearer ${key}` };
    const post = (path: string, body: unknown, init: RequestInit = {}) =>
      fetch(server.url + path, {
        method: "POST",
        body: typeof body === "string" ? body : JSON.stringify(body),
        ...init,
        headers: { ...headers, ...init.headers },
      });
    return {
      id,
      key,
      post,
      get: (path: string) => fetch(server.url + path, { headers }),
      send: (dialect: Dialect, body: unknown, init?: RequestInit) => post(`/v1${CODECS[dialect].path}`, body, init),
      openai: new OpenAI({ baseURL: `${server.url}/v1`, apiKey: key, maxRetries: 0 }),
      anthropic: new Anthropic({ baseURL: server.url, apiKey: key, authToken: null, maxRetries: 0 }),
    };
  }

  const { url, env, app, close } = server;
  return { ...(await addUser("ana")), addUser, url, env, app, close, models: await app.use(modelsPart) };
}

/** The JSON of each event in a stream. */
export async function eventsOf(response: Response | Promise<Response>) {
  const text = await (await response).text();
  return [...text.matchAll(/^data: (\{.*)$/gm)].map(([, data]) => JSON.parse(data));
}
