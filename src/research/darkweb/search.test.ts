import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { fakeAhmia, md5, onionHost } from "../../../test/fakes/ahmia.ts";
import { fakeSocks } from "../../../test/fakes/socks.ts";
import { testApp, testEnv } from "../../../test/support/app.ts";
import { listen } from "../../../test/support/http.ts";
import { darkwebPart } from "../../app/darkweb.ts";
import { DAY_MS } from "../../core/limits.ts";
import { directCaller } from "../../tools/direct-caller.ts";
import { parseOnionUrl } from "./onion.ts";

const [AHMIA, OTHER, SITE, SECOND_SITE] = [10, 11, 1, 2].map(onionHost);
const hit = (url: string, inside = "") =>
  `<div class="hit"><a href="${url}">Listed</a><p>From other</p>${inside}</div>`;

async function setUp({
  entries = [{ url: `http://${SITE}/` }],
  hasTor = true,
  config = "",
  engines = "ahmia",
  terms = "purple teapot",
} = {}) {
  const ahmia = await fakeAhmia(entries);
  const other = { status: 200, html: '<p class="none">' };
  const otherServer = await listen((_, response) =>
    response.writeHead(other.status, { location: "/" }).end(other.html),
  );
  const socks = await fakeSocks(hasTor ? { [AHMIA]: ahmia.port, [OTHER]: otherServer.port } : {});
  const env = testEnv(
    { VIGIA_DARKWEB_ENGINES: engines, VIGIA_TOR_PROXY: socks.url, VIGIA_AHMIA_URL: ahmia.url },
    `[darkweb]\nahmia_onion_url = "http://${AHMIA}"\n${config}
     [[darkweb.indexes]]\nname = "other"\nurl = "http://${OTHER}/find?q={query}&lang=en"
     entry = ".hit"\nsnippet = "p"\nsponsored = ".ad"\nno_results = ".none"`,
  );
  writeFileSync(join(env.VIGIA_HOME, "darkweb-terms.txt"), terms);
  const app = await testApp(env);
  for (const server of [ahmia, otherServer, socks, app]) onTestFinished(() => server.close());
  const part = await app.use(darkwebPart);
  const tool = part.tools.search;
  const search = (query = "acme leak", more = {}) =>
    tool.run(tool.input.parse({ query, ...more }), directCaller("ana", [], new AbortController().signal));
  return { search, tool, part, app, socks, ahmia, other, otherRequests: otherServer.requests };
}

it("knows a current onion address by its checksum", () => {
  expect(parseOnionUrl("juhanurmihxlp77nkq76byazcldy2hlmovfu2epvl5ankdibsot4csyd.onion")).toBeDefined();
  expect(parseOnionUrl(`https://www.${SITE.toUpperCase()}/a`)).toBeDefined();
  for (const wrong of [`b${SITE.slice(1)}`, "abcdefghijklmnop.onion", `${SITE}.example.org`, `http://a@${SITE}`]) {
    expect(parseOnionUrl(wrong)).toBeUndefined();
  }
});

describe("Ahmia", () => {
  it("is asked over Tor, with nothing else, and its forwarder is read without being requested", async () => {
    const url = `http://${SITE}/p?a=1&b=2`;
    const { search, socks, ahmia } = await setUp({ entries: [{ url, title: "Acme <b>" }] });
    const results = await search(`c# &redirect_url=http://${SECOND_SITE}/`);
    expect(results.data).toEqual([{ url, title: "Acme <b>", snippet: "", indexes: ["ahmia"] }]);
    expect(results.indexes).toMatchObject([{ state: "answered", route: "tor" }]);
    expect(new Set(socks.asked)).toEqual(new Set([AHMIA]));
    expect(ahmia.requests.map((request) => request.split("?")[0])).toEqual([
      "GET /",
      "GET /search/",
      "GET /blacklist/banned/",
    ]);
  });

  it("keeps its token, and renews one that has gone stale", async () => {
    const { search, ahmia } = await setUp();
    await search();
    await search();
    ahmia.state.token = "ffffff";
    expect((await search()).total).toBe(1);
    expect(ahmia.requests.filter((request) => request === "GET /")).toHaveLength(2);
  });

  it.each([
    ["a".repeat(100), "a".repeat(101), "100 characters"],
    ["a ".repeat(10), "a ".repeat(11), "10 words"],
  ])("is skipped past its limit, and the query is not cut", async (longest, tooLong, limit) => {
    const { search, ahmia, otherRequests } = await setUp({ engines: "ahmia, Other" });
    expect((await search(longest)).indexes[0].state).toBe("answered");
    expect((await search(tooLong)).indexes[0]).toMatchObject({
      state: "skipped",
      detail: expect.stringContaining(limit),
    });
    await expect(search(tooLong, { engines: ["ahmia"] })).rejects.toThrow(limit);
    expect(ahmia.state.queries).toHaveLength(1);
    expect(otherRequests[1]).toBe(`GET /find?q=${encodeURIComponent(tooLong.trim())}&lang=en`);
  });

  it("gives the first entries of a page that is too long to read whole", async () => {
    const entries = Array.from({ length: 5000 }, (_, page) => ({ url: `http://${SITE}/${page}` }));
    const { data } = await (await setUp({ entries })).search();
    expect(data.map(({ url }) => url)).toEqual(entries.slice(0, 30).map(({ url }) => url));
  });

  it("is not contacted at a built-in address while offline", async () => {
    const socks = await fakeSocks({});
    onTestFinished(socks.close);
    const app = await testApp(testEnv({ VIGIA_DARKWEB_ENGINES: "ahmia", VIGIA_TOR_PROXY: socks.url }));
    const { tools, checks } = await app.use(darkwebPart);
    await expect(tools.search.run({ query: "acme" }, { signal: new AbortController().signal })).rejects.toThrow(
      /VIGIA_OFFLINE.*ahmia_onion_url.*VIGIA_AHMIA_URL/,
    );
    expect(await checks()).toMatchObject([{ status: "failed", remedy: expect.stringContaining("ahmia_onion_url") }]);
    expect(socks.asked).toEqual([]);
  });

  it("is asked offline at the open-web address that the operator set, and the check says so", async () => {
    const ahmia = await fakeAhmia();
    onTestFinished(ahmia.close);
    const app = await testApp(testEnv({ VIGIA_DARKWEB_ENGINES: "ahmia", VIGIA_AHMIA_URL: ahmia.url }));
    const { checks } = await app.use(darkwebPart);
    expect(await checks()).toMatchObject([{ status: "warning", detail: expect.stringMatching(/OFFLINE.*open web/) }]);
  });

  it("is off until the operator enables it, and the tool says how", async () => {
    const { tools, checks } = await (await testApp()).use(darkwebPart);
    await expect(tools.search.run({ query: "acme" }, {})).rejects.toThrow(/permission.*VIGIA_DARKWEB_ENGINES=ahmia/);
    expect(await checks()).toMatchObject([{ status: "off" }]);
  });
});

describe("an index that does not answer", () => {
  it.each([[302], [504], [{ html: "<p>A new layout</p>" }]])(
    "is failed on %j, and only an empty page is zero hits",
    async (answer) => {
      const { search, ahmia, other } = await setUp({ engines: "ahmia,other" });
      ahmia.state.answer = answer;
      const results = await search();
      expect(results.indexes).toMatchObject([{ state: "failed" }, { state: "answered", entries: 0 }]);
      expect(results.sources.slice(0, 2)).toMatchObject([{ status: "failed" }, { status: "ok" }]);
      Object.assign(other, typeof answer === "number" ? { status: answer } : answer);
      await expect(search()).rejects.toMatchObject({ code: "unavailable", rule: "indexes_failed" });
    },
  );

  it("is asked on the open web when Tor has no route, labelled", async () => {
    const { search, tool } = await setUp({ hasTor: false });
    const results = await search();
    expect(results.indexes).toMatchObject([{ route: "open_web", entries: 1 }]);
    expect(tool.render(results)).toMatch(/open web.*not over Tor\. There is no Tor route/);
  });

  it("is not, where the operator forbids it", async () => {
    const { search, ahmia } = await setUp({ hasTor: false, config: "open_web_fallback = false" });
    await expect(search()).rejects.toMatchObject({ rule: "no_tor_route" });
    expect(ahmia.requests).toEqual([]);
  });
});

describe("several indexes", () => {
  it("are merged, without repeats, paid entries and what is no onion site", async () => {
    const { search, other } = await setUp({ engines: "ahmia,other" });
    other.html = [
      hit(`https://${SITE}#top`),
      hit(`http://${onionHost(3)}/`, '<span class="ad">Ad</span>'),
      hit("https://example.org/"),
      hit(`/out?to=${encodeURIComponent(`http://${SECOND_SITE}/x`)}`),
    ].join("");
    const { data, indexes } = await search();
    expect(data).toMatchObject([
      { url: `http://${SITE}/`, snippet: "From other", indexes: ["ahmia", "other"] },
      { url: `http://${SECOND_SITE}/x`, indexes: ["other"] },
    ]);
    expect(indexes[1].detail).toContain("1 entry left out as paid for");
    expect(await search("acme", { max_results: 1 })).toMatchObject({ data: [{}], total: 2 });
  });

  it.each([`http://${OTHER}/`, "other"])("cannot be added to by naming %s", async (engine) => {
    const { search, socks } = await setUp();
    await expect(search("acme", { engines: [engine] })).rejects.toMatchObject({ rule: "unknown_engine" });
    expect(socks.asked).toEqual([]);
  });

  it.each([
    [{ engines: "ahmya" }, 'No dark-web index is called "ahmya"'],
    [{ config: 'terms_file = "absent.txt"' }, "term file cannot be read"],
    [
      { config: '[[darkweb.indexes]]\nname = "x"\nentry = "li"\nurl = "http://{query}.onion/"' },
      "{query} after the host",
    ],
    [{ config: "safety_filter = false" }, "no field called safety_filter"],
  ])("are not set up from %j", async (options, message) => {
    await expect(setUp(options)).rejects.toThrow(message);
  });
});

describe("the safety filter", () => {
  it("refuses a query before any traffic, and repeats it nowhere", async () => {
    const { search, socks, tool } = await setUp({ terms: Buffer.from("\ufeffpurple teapot\r\n", "utf16le") });
    await expect(search("a Purple Teapot")).rejects.toMatchObject({
      rule: "safety_filter",
      message: expect.not.stringMatching(/teapot/i),
    });
    expect(tool.target({ query: "a purple teapot" })).toBe("(refused query)");
    expect(socks.asked).toEqual([]);
  });

  it("takes Ahmia's refusal for its own, and asks no other index", async () => {
    const { search, ahmia, otherRequests } = await setUp({ engines: "other,ahmia" });
    ahmia.state.answer = "refusal";
    await expect(search()).rejects.toMatchObject({ code: "refused", rule: "safety_filter" });
    expect(otherRequests).toEqual([]);
  });

  it.each([true, false])("drops entries by their words and by the banned list (over Tor: %s)", async (hasTor) => {
    const entries = [
      { url: `http://${SITE}/1`, title: "Purple teapot" },
      { url: `http://${SITE}/2`, snippet: `${"word ".repeat(80)}purple teapot` },
      { url: `http://${SITE}/purple%20teapot` },
      { url: `http://www.${SECOND_SITE}/` },
      { url: `http://${SITE}/kept`, title: "Children's hospital data leak" },
    ];
    const { search, ahmia } = await setUp({ entries, hasTor });
    ahmia.state.banned = md5(SECOND_SITE);
    const results = await search();
    expect(results.data).toMatchObject([{ url: `http://${SITE}/kept` }]);
    expect(JSON.stringify(results)).not.toMatch(/teapot/i);
  });

  it("applies the banned list to another index, renews it daily, and keeps the last good copy", async () => {
    const { search, ahmia, other, app } = await setUp({ engines: "ahmia,other" });
    other.html = hit(`http://${SITE}/`);
    ahmia.state.banned = md5(SITE);
    expect((await search("acme", { engines: ["other"] })).data).toEqual([]);

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3 * DAY_MS });
    onTestFinished(() => vi.useRealTimers());
    ahmia.state.banned = "<html>Try later</html>";
    const results = await search();
    expect(results.data).toEqual([]);
    expect(results.sources.at(-1)).toMatchObject({ name: "ahmia-banned-list", status: "stale" });
    expect(readFileSync(app.path("mirrors", "ahmia-banned.json"), "utf8")).toContain(md5(SITE));

    ahmia.state.banned = md5(SECOND_SITE);
    expect((await search()).total).toBe(1);
  });

  it("says so when it has no banned list", async () => {
    const { search, ahmia } = await setUp({ engines: "other" });
    expect((await search()).sources.at(-1)).toMatchObject({ name: "ahmia-banned-list", status: "missing" });
    expect(ahmia.requests).toEqual([]);
  });
});
