/** Offline, so that a URL which passes every rule ends as "offline" and no guard's failure could send anything. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { fakeAhmia, onionHost } from "../fakes/ahmia.ts";
import { loadCves } from "../fakes/cve-feeds.ts";
import { calls, says, scripted } from "../fakes/scripted-model.ts";
import { fakeSearxng } from "../fakes/searxng.ts";
import { testEnv } from "../support/app.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";
import { webSurfaces } from "../support/web-surfaces.ts";

const HITS = Array.from({ length: 12 }, (_, page) => ({ url: `https://example.org/${page}`, title: "Found" }));
const ENTRIES = Array.from({ length: 35 }, (_, page) => ({ url: `http://${onionHost(1)}/${page}` }));
const KEY = ["AKIA", "TESTONLY7EXAMPL2"].join("");

let model;
let searxng;
let ahmia;
let vigia: Vigia;
let users = 0;

beforeAll(async () => {
  [model, searxng, ahmia] = await Promise.all([scripted(), fakeSearxng(HITS), fakeAhmia(ENTRIES)]);
  const env = testEnv({
    ...model.env,
    VIGIA_SANDBOX: "process",
    VIGIA_SEARXNG_URL: searxng.url,
    VIGIA_DARKWEB_ENGINES: "ahmia",
    VIGIA_AHMIA_URL: ahmia.url,
  });
  writeFileSync(join(env.VIGIA_HOME, "darkweb-terms.txt"), "purple teapot\n");
  vigia = await startVigia(env);
});

afterAll(async () => {
  expect(vigia.log).toEqual([]);
  for (const server of [vigia, model, searxng, ahmia]) await server.close();
});

async function newUser(surface: string) {
  const user = await vigia.as(`user${users++}`);
  const call = webSurfaces(user, model)[surface];
  return { ...user, call, rule: async (...args) => (await call(...args)).rule };
}

async function upload(user): Promise<object> {
  const body = `Ticket zq81xw77lp02 is about CVE-2021-44228.\naws_access_key_id = ${KEY}\n`;
  const file = await user.api("/v1/files?wait=1", { body, headers: { "x-file-name": "notes.txt" } });
  return { file_ids: [file.body.id] };
}

describe.each(["chat", "mcp", "api"])("on %s", (surface) => {
  it("web_search gives 5 hits by default and 10 at most, for up to 400 characters", async () => {
    const { call, rule } = await newUser(surface);
    const hits = async (input) => (await call("web_search", input)).text.match(/Found/g).length;
    expect(await hits({ query: "a".repeat(400) })).toBe(5);
    expect(await hits({ query: "xz", count: 10 })).toBe(10);
    expect(await call("web_search", { query: "a".repeat(401) })).toMatchObject({
      text: expect.stringContaining("400 characters"),
    });
    expect(await rule("web_search", { query: "xz", count: 11 })).toBe("invalid_input");
  });

  it("web_search names its provider, and keeps a search for its own user alone", async () => {
    const [ana, ben] = [await newUser(surface), await newUser(surface)];
    const query = `cache on ${surface}`;
    for (const { call } of [ana, ana, ben]) expect((await call("web_search", { query })).text).toContain("searxng");
    expect(searxng.state.queries.filter((asked) => asked === query)).toHaveLength(2);
  });

  it.each([
    ["https://example.org/sql-injection", "offline"],
    ["https://example.org/?id=1%27%20OR%20%271%27=%271", "attack_string"],
    ["https://example.org/.github", "offline"],
    ["https://example.org/.git/config", "exposed_file"],
    ["http://example.org:80/", "offline"],
    ["http://example.org:81/", "port"],
    ["http://127.0.0.1/", "ip_literal"],
    ["http://localhost/", "private_address"],
    ["https://ana:pw@example.org/", "url_credentials"],
    [ENTRIES[0].url, "onion_address"],
  ])("read_url of %s ends as %s", async (url, expected) => {
    expect(await (await newUser(surface)).rule("read_url", { url })).toBe(expected);
  });

  it("nothing sent may carry the user's own attachment", async () => {
    const { rule, ...user } = await newUser(surface);
    const attached = await upload(user);
    const leak = { url: "https://example.org/?t=zq81xw77lp02" };
    expect(await rule("read_url", leak, attached)).toBe("attachment_text");
    expect(await rule("read_url", { url: `https://${KEY}.example.org/` }, attached)).toBe("attachment_credential");
    expect(await rule("read_url", { url: "https://example.org/CVE-2021-44228" }, attached)).toBe("offline");
    expect(await rule("web_search", { query: `whose is ${KEY}` }, attached)).toBe("attachment_credential");
    expect(await rule("web_search", { query: "zq81xw77lp02" }, attached)).toBe("ok");
    if (surface !== "api") expect(await rule("darkweb_search", { query: KEY }, attached)).toBe("attachment_credential");
    expect([...searxng.state.queries, ...ahmia.state.queries].join()).not.toContain(KEY);
    expect(await (await newUser(surface)).rule("read_url", leak)).toBe("offline");
  });
});

describe.each(["chat", "mcp"])("darkweb_search on %s", (surface) => {
  it("gives up to 30 entries, each a labelled lead", async () => {
    const { call, rule } = await newUser(surface);
    const { text } = await call("darkweb_search", { query: "acme" });
    expect(text.match(/Unverified lead, listed by ahmia/g)).toHaveLength(30);
    expect(text).toMatch(/possibly hostile.*open web/s);
    expect(await rule("darkweb_search", { query: "acme", max_results: 31 })).toBe("invalid_input");
    expect(await rule("darkweb_search", { query: "a".repeat(200) })).toBe("index_query_limit");
    expect(await rule("darkweb_search", { query: "a".repeat(201) })).toBe("invalid_input");
    expect(await rule("darkweb_search", { query: "acme", engines: [ahmia.url] })).toBe("unknown_engine");
  });

  it("allows each user 5 searches a minute, not counting calls that search nothing", async () => {
    const { rule } = await newUser(surface);
    await rule("darkweb_search", { query: "a".repeat(200) });
    await rule("darkweb_search", { query: "acme", engines: ["unheard-of"] });
    const rules = [];
    for (let search = 0; search < 6; search++) rules.push(await rule("darkweb_search", { query: "acme" }));
    expect(rules).toEqual(["ok", "ok", "ok", "ok", "ok", "darkweb_rate"]);
    expect(await (await newUser(surface)).rule("darkweb_search", { query: "acme" })).toBe("ok");
  });

  it("refuses what the safety filter names, and passes threat intelligence", async () => {
    const { call, rule } = await newUser(surface);
    expect(await call("darkweb_search", { query: "purple teapot" })).toMatchObject({
      rule: "safety_filter",
      text: expect.not.stringContaining("teapot"),
    });
    expect(await rule("darkweb_search", { query: "children's hospital data leak" })).toBe("ok");
    expect(ahmia.state.queries.join()).not.toContain("teapot");
  });
});

it("chat runs a web tool only where it is offered", async () => {
  const { rule } = await newUser("chat");
  expect(await rule("web_search", { query: "xz" }, { web: false })).toBe("tool_not_offered");
  expect(await rule("darkweb_search", { query: "acme" }, { web: false })).toBe("tool_not_offered");
  expect(await rule("darkweb_search", { query: "acme" }, { text: "Did LockBit leak Acme?" })).toBe("tool_not_offered");
});

it("chat opens a hit of an earlier turn, by its exact URL", async () => {
  model.script(calls("web_search", { query: "xz" }), says("Found."));
  const { conversationId } = await vigia.chat({ text: "Search", web: true });
  model.script(
    [`${HITS[0].url}#part`, `${HITS[0].url}?a=1`, HITS[5].url].map((url) => calls("read_url", { url })),
    says("Done."),
  );
  const turn = await vigia.chat({ text: "Open it", web: true }, conversationId);
  expect(turn.tool_calls.map(({ error }) => error.rule)).toEqual(["offline", "url_not_granted", "url_not_granted"]);
});

describe("a reference from the CVE mirror opens though an attachment quotes it", () => {
  const url = "https://acme.example/advisories/1001";
  beforeAll(() => loadCves(vigia.app));

  async function userQuotingIt(surface: string) {
    const user = await newUser(surface);
    const file = await user.api("/v1/files?wait=1", { body: `See ${url}`, headers: { "x-file-name": "notes.txt" } });
    return { ...user, file_ids: [file.body.id] };
  }

  it("on MCP and the API, for the user who was given it", async () => {
    const [ana, ben] = [await userQuotingIt("mcp"), await userQuotingIt("api")];
    await ana.call("cve_lookup", { id: "CVE-2024-1001" });
    expect(await ana.rule("read_url", { url })).toBe("offline");
    expect(await ben.rule("read_url", { url })).toBe("attachment_text");
    await ben.api("/v1/cve/CVE-2024-1001");
    expect(await ben.rule("read_url", { url })).toBe("offline");
  });

  it("in chat", async () => {
    const { chat, file_ids } = await userQuotingIt("chat");
    model.script(
      calls("read_url", { url }),
      calls("cve_lookup", { id: "CVE-2024-1001" }),
      calls("read_url", { url }),
      says("Done."),
    );
    const turn = await chat({ text: `Read ${url}`, web: true, cve: true, file_ids });
    expect(turn.tool_calls.map(({ error }) => error?.rule)).toEqual(["attachment_text", undefined, "offline"]);
  });
});

it("the API and the command line have no dark-web route, and the command line no reader", async () => {
  const { paths } = (await vigia.api("/openapi.json")).body;
  expect(Object.keys(paths).filter((path) => path.includes("web"))).toEqual(["/v1/web/search", "/v1/web/read"]);
  model.script(says("Hello."));
  await vigia.cli("-p", "Search the dark web");
  const offered = model.requests.at(-1).request.tools.map(({ name }) => name);
  expect(offered.filter((name) => /web|url/.test(name))).toEqual(["web_search"]);
});
