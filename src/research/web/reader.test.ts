import { connect } from "node:net";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { freePort, listen } from "../../../test/support/http.ts";
import { tempDir } from "../../../test/support/temp.ts";
import { MIB, MINUTE_MS } from "../../core/limits.ts";
import { pagesClient } from "../../net/pages.ts";
import { rateCounter } from "../../store/rate-counter.ts";
import { openSqliteUserDb } from "../../store/sqlite-user-db.ts";
import { pageText } from "./extract/page-text.ts";
import { pageReader } from "./reader.ts";

const PUBLIC = "11.22.33.44";
const redirect = (location: string) => (response) => response.writeHead(302, { location }).end();
const sends =
  (body, headers = {}, status = 200) =>
  (response) =>
    response.writeHead(status, { "content-type": "text/plain", ...headers }).end(body);

/** Whatever address is chosen, the socket goes to this test's own server. */
async function setUp(routes = {}, { resolve = (_: string) => [PUBLIC], hasProxy = false, port = 0 } = {}) {
  const headers = [];
  const site = await listen((request, response) => {
    headers.push(request.headers);
    const fallback = request.url === "/robots.txt" ? sends("", {}, 404) : sends("hello");
    (routes[request.headers.host + request.url] ?? routes[request.url] ?? fallback)(response);
  });
  const db = await openSqliteUserDb(join(tempDir(), "users.db"));
  onTestFinished(site.close);
  onTestFinished(() => db.destroy());
  const clock = { now: 0 };
  const dialled: string[] = [];
  const wire = {
    resolve: async (host: string) => resolve(host),
    dial: (addresses: string[]) =>
      new Promise((done, fail) => {
        dialled.push(...addresses);
        const socket = connect(port || site.port, "127.0.0.1", () => done(socket)).on("error", fail);
      }),
  };
  const reader = pageReader({
    pages: pagesClient({ hasProxy }, wire),
    rates: async () => rateCounter(db, () => clock.now),
    extract: async (job) => pageText(job),
  });
  const read = (path: string, host = "site.test") =>
    reader.read(`http://${host}${path}`, "text", new AbortController().signal);
  const outcome = (path: string, host?: string) =>
    read(path, host).then(
      () => "read",
      (error) => error.rule ?? error.code,
    );
  return { read, outcome, requests: site.requests, headers, dialled, clock };
}

describe("addresses", () => {
  it("dials the address that it checked, names itself, and keeps no cookie", async () => {
    const hop = sends("", { location: "/b#part", "set-cookie": "a=1" }, 301);
    const { read, dialled, headers } = await setUp({ "/a": hop });
    expect(await read("/a")).toMatchObject({ url: "http://site.test/b", text: "hello", sources: [{ status: "ok" }] });
    expect(dialled).toEqual([PUBLIC, PUBLIC, PUBLIC]);
    expect(headers.at(-1)).toMatchObject({ host: "site.test", "user-agent": expect.stringMatching(/^vigia/) });
    expect(headers.at(-1).cookie).toBeUndefined();
  });

  it("follows a redirect whose address is unescaped UTF-8", async () => {
    const { read } = await setUp({ "/a": redirect(Buffer.from("/ejecución").toString("latin1")) });
    expect((await read("/a")).url).toBe("http://site.test/ejecuci%C3%B3n");
  });

  it("reads a site with large headers, and an empty robots.txt that claims to be compressed", async () => {
    const { outcome } = await setUp({
      "/robots.txt": sends("", { "content-encoding": "gzip" }),
      "/a": sends("hello", { "content-security-policy": "a".repeat(40_000) }),
    });
    expect(await outcome("/a")).toBe("read");
  });

  it("refuses a mixed answer without telling the address", async () => {
    const { read, dialled } = await setUp({}, { resolve: () => [PUBLIC, "10.1.2.3"] });
    await expect(read("/")).rejects.toMatchObject({
      rule: "private_address",
      message: expect.not.stringContaining("10.1"),
    });
    expect(dialled).toEqual([]);
  });

  it("refuses an answer that turns private after robots.txt", async () => {
    const answers = [[PUBLIC], ["127.0.0.1"]];
    const { outcome, dialled } = await setUp({}, { resolve: () => answers.shift() });
    expect(await outcome("/")).toBe("private_address");
    expect(dialled).toEqual([PUBLIC]);
  });

  it.each([
    ["http://inner.test/", "private_address"],
    ["http://127.0.0.1/", "ip_literal"],
    ["http://site.test:81/", "port"],
    ["http://abc.onion/", "onion_address"],
    ["file:///notes.txt", "scheme"],
    ["/.git/config", "exposed_file"],
    ["/?q=<script>", "attack_string"],
  ])("refuses a redirect to %s, from a page or from robots.txt", async (target, rule) => {
    const routes = { "/a": redirect(target), "other.test/robots.txt": redirect(target) };
    const { outcome, requests } = await setUp(routes, {
      resolve: (host) => [host === "inner.test" ? "10.0.0.1" : PUBLIC],
    });
    expect([await outcome("/a"), await outcome("/a", "other.test")]).toEqual([rule, rule]);
    expect(requests).toEqual(["GET /robots.txt", "GET /a", "GET /robots.txt"]);
  });

  it("says why it cannot use a proxy, only where one is set", async () => {
    const port = await freePort();
    await expect((await setUp({}, { port, hasProxy: true })).read("/")).rejects.toThrow("cannot use one");
    await expect((await setUp({}, { port })).read("/")).rejects.toThrow(/refused\.$/);
  });
});

describe("robots.txt", () => {
  const closed = sends("User-agent: *\nDisallow: /closed");

  it("is fetched once, and obeyed at the target of a redirect", async () => {
    const { outcome, requests } = await setUp({ "/robots.txt": closed, "/hop": redirect("/closed") });
    expect([await outcome("/open"), await outcome("/closed"), await outcome("/hop")]).toEqual([
      "read",
      "robots_txt",
      "robots_txt",
    ]);
    expect(requests).toEqual(["GET /robots.txt", "GET /open", "GET /hop"]);
  });

  it.each([
    ["401", sends("", {}, 401), "read"],
    ["429", sends("", {}, 429), "robots_txt"],
    ["503", sends("", {}, 503), "robots_txt"],
    ["a broken connection", (response) => response.destroy(), "unreachable"],
    ["a redirect to another host's", redirect("http://other.test/rules"), "robots_txt"],
    ["a loop", redirect("/robots.txt"), "read"],
    ["a long file", sends(`${"#".repeat(499 * 1024)}\nUser-agent: *\nDisallow: /\n${"#".repeat(MIB)}`), "robots_txt"],
  ])("on %s", async (_, answer, expected) => {
    const { outcome } = await setUp({ "/robots.txt": answer, "/rules": closed });
    expect(await outcome("/closed")).toBe(expected);
  });
});

describe("limits", () => {
  it("reads 40 paths of a host in 10 minutes, and not the 41st", async () => {
    const { outcome, clock } = await setUp();
    for (let page = 1; page <= 40; page++) expect(await outcome(`/?page=${page}`)).toBe("read");
    expect(await outcome("/?page=41")).toBe("host_path_limit");
    expect(await outcome("/?page=41", "SITE.test.")).toBe("host_path_limit");
    expect(await outcome("/?page=40#again")).toBe("read");
    expect(await outcome("/?page=41", "other.test")).toBe("read");
    clock.now += 10 * MINUTE_MS;
    expect(await outcome("/?page=41")).toBe("read");
  });

  const text = (size: number) => Buffer.alloc(size, "a");
  function endless(response) {
    response.writeHead(200, { "content-type": "text/html" }).on("drain", () => response.write(text(MIB)));
    response.write(text(MIB));
  }

  it.each([
    ["10 MB", sends(text(10 * MIB)), "read"],
    ["a byte more", sends(text(10 * MIB + 1)), "page_too_large"],
    ["a byte more, gzipped", sends(gzipSync(text(10 * MIB + 1)), { "content-encoding": "gzip" }), "page_too_large"],
    ["Brotli", sends(brotliCompressSync("hello"), { "content-encoding": "br" }), "read"],
    ["no end", endless, "page_too_large"],
    ["a loop", redirect("/page"), "too_many_redirects"],
    ["a feed", sends("<rss/>", { "content-type": "application/rss+xml" }), "read"],
    ["JSON", sends("{}", { "content-type": "Application/JSON; charset=utf-8" }), "read"],
    ["a PDF", sends("x", { "content-type": "application/pdf" }), "content_type"],
    ["an image", sends("<svg/>", { "content-type": "image/svg+xml" }), "content_type"],
    ["404", sends("Not here", {}, 404), "not_found"],
    ["403", sends("Go away", {}, 403), "upstream_error"],
  ])("on %s", async (_, answer, expected) => {
    expect(await (await setUp({ "/page": answer })).outcome("/page")).toBe(expected);
  });

  it("gives robots.txt and the page 15 seconds between them", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const taking = (ms: number, answer) => (response) => {
      vi.advanceTimersByTime(ms);
      answer(response);
    };
    const routes = {
      "/robots.txt": taking(8000, sends("")),
      "/a": taking(6999, sends("a")),
      "/b": taking(7000, sends("b")),
    };
    const { outcome } = await setUp(routes);
    expect([await outcome("/a"), await outcome("/b", "other.test")]).toEqual(["read", "deadline"]);
  });
});
