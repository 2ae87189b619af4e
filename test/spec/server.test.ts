import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { checkHostAndOrigin } from "../../src/server/site.ts";
import { loadCves, SAMPLE_FEEDS, writeFeeds } from "../fakes/cve-feeds.ts";
import { always, calls, says, scripted } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { runCli, startCli } from "../support/cli.ts";
import { startVigia } from "../support/surfaces.ts";

let vigia;
beforeAll(async () => {
  vigia = await startVigia();
});
afterAll(() => vigia.close());

/** With node:http, because fetch will not send another Host. */
function statusOf(path: string, headers = {}, method = "GET"): Promise<number> {
  return new Promise((resolve, reject) => {
    request(vigia.url + path, { method, headers, agent: false }, (response) => resolve(response.resume().statusCode!))
      .on("error", reject)
      .end();
  });
}

async function signIn() {
  const link = await vigia.signInLink();
  const setCookie = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie")!;
  return { link, setCookie, cookie: setCookie.split(";")[0] };
}

it("asks for a credential on every documented route but the health checks, on loopback too", async () => {
  const { paths } = await (await fetch(`${vigia.url}/openapi.json`)).json();
  const open = [];
  for (const [path, operations] of Object.entries(paths)) {
    for (const method of Object.keys(operations)) {
      if ((await statusOf(path.replace(/\{\w+\}/g, "x"), {}, method.toUpperCase())) !== 401) open.push(path);
    }
  }
  expect(open).toEqual(["/healthz", "/readyz"]);
  expect(Object.keys(paths).filter((path) => /dark|tools/.test(path))).toEqual([]);
  expect(paths["/v1/cve/search"].get.parameters).toContainEqual(
    expect.objectContaining({ name: "min_cvss", schema: expect.objectContaining({ maximum: 10 }) }),
  );
});

it("answers as its OpenAPI document says, and lets no cache keep the answer", async () => {
  const model = await scripted(calls("cve_lookup", { id: "CVE-2024-1001" }), always(says("CVE-2024-1001 is in KEV.")));
  const server = await startVigia(testEnv({ ...model.env, VIGIA_SANDBOX: "process" }));
  onTestFinished(() => server.close().then(model.close));
  await loadCves(server.app);
  const { paths, components } = (await server.api("/openapi.json")).body;

  async function ask(template: string, values: string[] = [], init = {}) {
    const reply = await server.api(
      template.replace(/\{\w+\}/g, () => values.shift()!),
      init,
    );
    const method = init.method ?? ((init.json ?? init.body) ? "POST" : "GET");
    const { responses } = paths[template.split("?")[0]][method.toLowerCase()];
    const { content } = responses[reply.status] ?? responses.default;
    expect(reply.headers.get("cache-control"), template).toBe("no-store");
    if (!content) return reply;
    const { schema = {} } = content[reply.headers.get("content-type")?.split(";")[0]] ?? expect.fail(template);
    const check = z.fromJSONSchema(schema.$ref ? components.schemas.Error : schema).safeParse(reply.body);
    expect(check.error, template).toBeUndefined();
    return reply;
  }

  const file = (await ask("/v1/files?wait=1", [], { body: "Notes", headers: { "x-file-name": "a.txt" } })).body;
  expect(paths["/v1/files"].post.parameters).toContainEqual(expect.objectContaining({ name: "x-file-name" }));
  const { id } = (await ask("/chat/conversations", [], { json: {} })).body;
  const chat = "/chat/conversations/{id}";
  const turn = (await ask(`${chat}/messages`, [id], { json: { text: "Hello", cve: true } })).body;
  const replies = [
    await ask(`${chat}/evidence/{call_id}`, [id, turn.tool_calls[0].id]),
    await ask(`${chat}/messages`, [id], { json: { text: "More", stream: true } }),
    await ask("/v1/cve/{id}", ["CVE-2024-1001"]),
    await ask("/v1/kb/{id}", ["CWE-79"]),
  ];
  for (const rest of ["", "/export", "/stream"]) replies.push(await ask(chat + rest, [id]));
  for (const rest of ["", "/text"]) replies.push(await ask(`/v1/files/{id}${rest}`, [file.id]));
  const lists = ["cve/search?q=gateway", "kb/search?q=xss", "files", "keys", "me", "models", "status", "usage"];
  for (const path of [...lists.map((name) => `/v1/${name}`), "/chat/conversations"]) replies.push(await ask(path));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));

  expect((await ask("/v1/cve/{id}", ["none"])).status).toBe(400);
  const json = { jsonrpc: "2.0", method: "notifications/initialized" };
  expect((await ask("/mcp", [], { json, headers: { accept: "application/json, text/event-stream" } })).status).toBe(
    202,
  );
});

describe("keys", () => {
  it("work in either header, until they are revoked from another process", async () => {
    const { json } = await vigia.cli("keys", "create", "laptop", "--user", "Ana", "--json");
    expect(json).toEqual({ id: expect.any(String), key: expect.any(String), user: "ana" });
    const statuses = () =>
      Promise.all(
        [{ authorization: `Bearer ${json.key}` }, { "x-api-key": json.key }].map((headers) =>
          statusOf("/v1/me", headers),
        ),
      );
    expect(await statuses()).toEqual([200, 200]);
    expect((await vigia.cli("keys", "revoke", json.id)).status).toBe(0);
    expect(await statuses()).toEqual([401, 401]);
  });

  it("are not stored as they are", () => {
    const home = vigia.env.VIGIA_HOME;
    const files = readdirSync(home).filter((name) => name.startsWith("users.db"));
    const stored = files.map((name) => readFileSync(join(home, name), "latin1")).join("");
    expect([stored.includes("operator"), stored.includes(vigia.key)]).toEqual([true, false]);
  });

  it("cannot make keys, nor see or revoke another user's", async () => {
    const ben = await vigia.as("ben");
    const [operators] = (await vigia.api("/v1/keys")).body.data;
    expect((await ben.api("/v1/keys")).body.data.map(({ user }) => user)).toEqual(["ben"]);
    expect((await ben.api(`/v1/keys/${operators.id}`, { method: "DELETE" })).status).toBe(404);
    expect((await ben.api("/v1/keys", { json: { name: "more" } })).status).toBe(403);
  });
});

describe("the sign-in link", () => {
  it("gives a strict cookie, once, and is no key", async () => {
    const { link, setCookie, cookie } = await signIn();
    expect(setCookie).toMatch(/HttpOnly.*SameSite=Strict/);
    expect(await statusOf("/v1/me", { cookie })).toBe(200);
    expect((await fetch(link, { redirect: "manual" })).headers.get("set-cookie")).toBeNull();
    const unused = new URL(await vigia.signInLink()).searchParams.get("token");
    for (const secret of [unused, cookie.split("=")[1]])
      expect(await statusOf("/v1/me", { "x-api-key": secret })).toBe(401);
  });

  it("outlasts a link checker, and the preview of the chat that it was sent through", async () => {
    const link = await vigia.signInLink();
    const signsIn = async (init) => (await fetch(link, { redirect: "manual", ...init })).headers.has("set-cookie");
    expect(await signsIn({ method: "HEAD" })).toBe(false);
    for (const agent of ["Slackbot-LinkExpanding 1.0", "Mozilla/5.0 SkypeUriPreview Preview/0.5", "Discordbot/2.0"])
      expect(await signsIn({ headers: { "user-agent": agent } })).toBe(false);
    expect(await signsIn({ headers: { "user-agent": "Mozilla/5.0 (Linux; Android 10; CUBOT X30)" } })).toBe(true);
  });

  it("gives a cookie that does not come back when its disabled user is enabled, as their keys do", async () => {
    const user = await vigia.as("lost laptop");
    const { headers } = await fetch(await user.signInLink(), { redirect: "manual" });
    for (const change of ["disable", "enable"]) await vigia.cli("users", change, "lost laptop");
    expect(await statusOf("/v1/me", { cookie: headers.get("set-cookie")!.split(";")[0] })).toBe(401);
    expect((await user.api("/v1/me")).status).toBe(200);
  });

  it("gives a cookie that every replica takes, whichever Host the proxy sends", async () => {
    const env = testEnv({ VIGIA_PUBLIC_URL: "https://vigia.example" });
    const replicas = [await startVigia(env), await startVigia(env)];
    for (const replica of replicas) onTestFinished(replica.close);
    const { headers } = await fetch(await replicas[0].signInLink(), { redirect: "manual" });
    const [cookie] = headers.get("set-cookie")!.split(";");
    expect(cookie).toMatch(/^__Host-/);
    expect((await fetch(`${replicas[1].url}/v1/me`, { headers: { cookie } })).status).toBe(200);
  });

  it("gives a cookie that writes only from our own origin, never opens MCP, and ends at sign-out", async () => {
    const { cookie } = await signIn();
    const post = (path, headers) => statusOf(path, { cookie, ...headers }, "POST");
    expect(await post("/sign-out", {})).toBe(403);
    expect(await post("/sign-out", { origin: "http://127.0.0.1:1" })).toBe(403);
    expect(await statusOf("/v1/me", { cookie, "sec-fetch-site": "same-site" })).toBe(403);
    expect(await post("/mcp", { origin: vigia.url })).toBe(401);
    expect(await post("/sign-out", { origin: vigia.url })).toBe(200);
    expect(await statusOf("/v1/me", { cookie })).toBe(401);
  });
});

it.each(["/", "/healthz", "/v1/me", "/mcp", "/sign-in", "/nowhere"])(
  "refuses %s under a foreign Host or Origin, key or not",
  async (path) => {
    for (const foreign of [{ host: "rebound.example" }, { origin: "https://other.example" }]) {
      expect(await statusOf(path, { ...foreign, "x-api-key": vigia.key })).toBe(403);
    }
  },
);

it.each([
  ["127.0.0.1", undefined, "localhost:7341", "http://localhost:7341", true],
  ["127.0.0.1", undefined, "[::1]:7341", undefined, true],
  ["127.0.0.1", undefined, "localhost:7341", "http://localhost:8000", false],
  ["127.0.0.1", undefined, "localhost:7341", "null", false],
  ["127.0.0.1", undefined, "localhost.evil.example", undefined, false],
  ["127.0.0.1", undefined, "127.0.0.1.evil.example", undefined, false],
  ["127.0.0.1", undefined, "192.168.1.5:7341", undefined, false],
  ["0.0.0.0", undefined, "192.168.1.5:7341", undefined, true],
  ["0.0.0.0", undefined, "evil.example", undefined, false],
  ["127.0.0.1", "https://vigia.example", "vigia.example", "https://vigia.example", true],
  ["127.0.0.1", "https://vigia.example", "127.0.0.1:7341", "https://vigia.example", true],
  ["127.0.0.1", "https://vigia.example", "vigia.example", "http://vigia.example", false],
])("listening on %s as %s, Host %s with Origin %s passes: %s", (listening, publicUrl, host, origin, passes) => {
  const check = () =>
    checkHostAndOrigin({ host: listening, publicUrl: publicUrl && new URL(publicUrl) }, { host, origin });
  if (passes) expect(check).not.toThrow();
  else expect(check).toThrow();
});

it("serves the page under a strict policy, and nothing outside the app's folder", async () => {
  const { headers, status } = await fetch(`${vigia.url}/cve/CVE-2024-1001`);
  expect([status, headers.get("content-security-policy"), headers.get("access-control-allow-origin")]).toEqual([
    200,
    expect.stringContaining("default-src 'self'"),
    null,
  ]);
  expect(await statusOf("/assets/..%2F..%2Fvigia.js")).toBe(404);
});

it("answers an unknown address with the app for a browser, and with JSON for a program", async () => {
  const types = [];
  for (const accept of ["text/html,*/*", "*/*"]) {
    const { status, headers } = await fetch(`${vigia.url}/nowhere`, { headers: { accept } });
    types.push(`${status} ${headers.get("content-type")}`);
  }
  expect(types).toEqual(["404 text/html; charset=utf-8", "404 application/json"]);
});

it.each([
  ["{", 400],
  ["[]", 400],
  [JSON.stringify({ name: "x".repeat(1_100_000) }), 413],
])("answers a bad body in the error shape (%#)", async (body, status) => {
  const reply = await vigia.api("/v1/advisories/query", { body });
  expect([reply.status, reply.body.error]).toEqual([
    status,
    expect.objectContaining({ code: "invalid_input", type: "invalid_request_error" }),
  ]);
});

it("vigia serve prints a working link, fills the mirrors by itself, and stops on a signal", async () => {
  const env = testEnv({}, `[sync]\nfrom = ${JSON.stringify(writeFeeds(SAMPLE_FEEDS))}`);
  const { child, output, ended } = await startCli(["serve", "--port", "0"], env);
  onTestFinished(() => void child.kill("SIGKILL"));
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain("/sign-in?token=");
  const link = new URL(/http:\S+sign-in\S+/.exec(output.stdout)![0]);
  const cookie = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie")!.split(";")[0];
  const lookUp = async () => (await fetch(`${link.origin}/v1/cve/CVE-2024-1001`, { headers: { cookie } })).status;
  await expect.poll(lookUp, { timeout: 60_000 }).toBe(200);

  expect(await runCli(["serve", "--port", link.port], env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in use"),
  });
  child.kill("SIGTERM");
  expect(await ended).toBe(0);
});
