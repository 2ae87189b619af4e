/** The HTTP API: what its OpenAPI document says, who may call each route, and what is served beside it. */
import { calls, says, scripted, sends, stops, thinks } from "../fakes/scripted-model.ts";
import { type Fact, type Facts, fact, group, listed } from "./facts.ts";
import { writeAllFeeds } from "./feeds.ts";
import { forTest, type Installation, install } from "./installation.ts";
import { gives, seen, seenByType, takes } from "./shapes.ts";

type Server = Awaited<ReturnType<Installation["serve"]>>;

const UNLISTED = "/healthz /readyz /openapi.json /sign-in / /c/a /cve/a /packages /kb/a /files/a /status".split(" ");

/** Replies that the document describes loosely or not at all, and one of each kind of error. */
const REQUESTS: [name: string, path: string, init?: object][] = [
  ["a CVE", "/v1/cve/CVE-2024-1001"],
  ["a CVE search by q", "/v1/cve/search?q=injection"],
  ["a knowledge-base search by q", "/v1/kb/search?q=password"],
  ["bad input", "/v1/cve/search?limit=1000"],
  ["a wrong key", "/v1/me", { headers: { authorization: "Bearer wrong" } }],
  ["a refusal", "/v1/keys", { json: { name: "another" } }],
  ["no such route", "/v1/xyzzy"],
  ["a body that is too large", "/v1/web/search", { json: { query: "a".repeat(1_100_000) } }],
  ["a source that is missing", "/v1/cve/CVE-2024-9999"],
];

const MESSAGES = [{ role: "user", content: "Hello." }];
const RAW_REQUESTS = {
  "/v1/chat/completions": { messages: MESSAGES },
  "/v1/responses": { input: "Hello." },
  "/v1/messages": { max_tokens: 100, messages: MESSAGES },
};

/** A reply in the model's own dialect is passed on. It is written out, so that the record is not one of the fake. */
const PASSED_ON = {
  id: "chatcmpl-1",
  object: "chat.completion",
  created: 1,
  model: "scripted",
  choices: [
    {
      index: 0,
      message: { role: "assistant", content: "Hello.", refusal: null },
      logprobs: null,
      finish_reason: "stop",
    },
  ],
  usage: {
    prompt_tokens: 2,
    prompt_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
    completion_tokens: 1,
    completion_tokens_details: { reasoning_tokens: 0 },
    total_tokens: 3,
  },
};

export async function routes(): Promise<Facts> {
  const model = await forTest(scripted());
  const vigia = await install({ ...model.env, VIGIA_LOG_LEVEL: "info" });
  await vigia.run(`sync --from ${await writeAllFeeds()}`);
  const server = await vigia.serve();
  const facts: Facts = {};

  const document = withoutReferences((await server.api("/openapi.json")).body);
  const cookie = await signIn(server);
  const operations = Object.entries<object>(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })),
  );
  // Signing out comes last, because it ends the cookie.
  operations.sort((a, b) => Number(a.path === "/sign-out") - Number(b.path === "/sign-out"));
  for (const { method, path, operation } of operations) {
    const admits = await admitted(server, cookie, method, path.replace(/\{\w+\}/g, "a"));
    facts[`${method} ${path}`] = group({ ...admits, ...described(operation) });
  }

  for (const path of UNLISTED) {
    facts[`with no credential, GET ${path}`] = await replyOf(fetch(server.url + path, { redirect: "manual" }), path);
  }
  for (const [name, path, init] of REQUESTS) facts[name] = replied(await server.api(path, init));
  for (const [path, request] of Object.entries(RAW_REQUESTS)) {
    model.script(path === "/v1/chat/completions" ? sends(PASSED_ON) : says("Hello."));
    facts[`a reply of ${path}`] = replied(await server.api(path, { json: { model: "scripted", ...request } }));
    facts[`an error of ${path}`] = replied(await server.api(path, { json: { model: "absent", ...request } }));
  }

  model.script(
    [thinks("Look."), calls("cve_lookup", { id: "CVE-2024-1001" }), calls("cve_lookup", { id: "CVE-2024-9999" })],
    [says("CVE-2024-1001 is in KEV."), stops("length")],
  );
  facts["chat's events"] = eventsOf((await server.chat({ text: "Is it exploited?", cve: true, stream: true })).text);
  facts.metrics = metricsOf((await server.api("/metrics")).text);

  await vigia.run("users set operator --rate 1");
  const ask = () => server.api("/v1/chat/completions", { json: { model: "scripted", messages: MESSAGES } });
  const limited = await ask().then(ask);
  facts["too many requests"] = replied(limited);
  facts["too many requests"].parts.headers = listed(
    ["retry-after", "x-request-id"].filter((h) => limited.headers.has(h)),
  );

  const logged = (await server.stop()).stderr.split("\n").filter((line) => line.includes('"msg":"request"'));
  facts["a request in the log"] = seen(...logged.map((line) => JSON.parse(line)));
  return facts;
}

/** So that moving a schema into `components` changes nothing. */
function withoutReferences(document) {
  const target = (reference: string) =>
    reference
      .split("/")
      .slice(1)
      .reduce((within, name) => within[name], document);
  return JSON.parse(JSON.stringify(document, (_, value) => (value?.$ref ? target(value.$ref) : value)));
}

function described({ parameters = [], requestBody, responses }: any): Facts {
  const facts: Facts = {};
  for (const { name, in: place, required, schema } of parameters)
    facts[`${name} in the ${place}`] = takes(schema, required);
  for (const [type, { schema = {} }] of Object.entries<any>(requestBody?.content ?? {})) {
    facts[`body ${type}`] = takes(schema);
  }
  if (requestBody?.required) facts.body = fact("takes any; required");
  for (const [status, { content = { "": {} } }] of Object.entries<any>(responses)) {
    for (const [type, { schema }] of Object.entries<any>(content)) {
      facts[`reply ${status} ${type}`.trim()] = schema ? gives(schema) : fact();
    }
  }
  return facts;
}

async function signIn({ url, announced }: Server): Promise<string> {
  const { headers } = await fetch(`${url}/sign-in${new URL(announced.sign_in_url).search}`, { redirect: "manual" });
  return headers.get("set-cookie")!.split(";")[0];
}

/** Which credentials get past the door. A further one is an addition, but to need none is a change. */
async function admitted({ url, key }: Server, cookie: string, method: string, path: string): Promise<Facts> {
  const ways = {
    none: {},
    bearer: { authorization: `Bearer ${key}` },
    "x-api-key": { "x-api-key": key },
    cookie: { cookie, origin: url },
  };
  const passed: string[] = [];
  for (const [way, headers] of Object.entries(ways)) {
    const response = await fetch(url + path, { method, headers });
    await response.arrayBuffer();
    if (response.status !== 401) passed.push(way);
  }
  return { credential: fact(passed.includes("none") ? "none is needed" : `takes ${passed.join("|") || "nothing"}`) };
}

async function replyOf(pending: Promise<Response>, path: string): Promise<Fact> {
  const response = await pending;
  const [type, text] = [response.headers.get("content-type")?.split(";")[0] ?? "", await response.text()];
  const hasFields = type.endsWith("json") && path !== "/openapi.json";
  return fact(`${response.status} ${type}`.trim(), hasFields ? { JSON: seen(JSON.parse(text)) } : {});
}

const replied = ({ status, body }): Fact => fact(status, { JSON: seen(body) });

function eventsOf(stream: string): Fact {
  const events = [...stream.matchAll(/^event: (.+)\ndata: (.+)$/gm)].map(([, name, data]) => ({
    type: name,
    data: JSON.parse(data),
  }));
  return fact(`from ${events[0]?.type} to ${events.at(-1)?.type}`, seenByType(events).parts);
}

/** Each of our own, with its kind and its labels. */
function metricsOf(text: string): Fact {
  const metrics = [...text.matchAll(/^# TYPE (vigia_\w+) (\w+)$/gm)].map(([, name, kind]) => {
    const labels = new RegExp(`^${name}\\w*\\{(.*)\\}`, "m").exec(text)?.[1].match(/\w+(?==")/g) ?? [];
    return [name, fact(kind, listed(labels).parts)];
  });
  return group(Object.fromEntries(metrics));
}
