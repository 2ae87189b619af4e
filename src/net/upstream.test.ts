import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import net from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { fakeSocks } from "../../test/fakes/socks.ts";
import { listen, upstreamAt } from "../../test/support/http.ts";
import { tempDir } from "../../test/support/temp.ts";
import { urlFeed } from "./feed.ts";
import { retryAfterSeconds } from "./retry.ts";
import { connections, upstream } from "./upstream.ts";

const { signal } = new AbortController();

async function serving(handler) {
  const server = await listen(handler);
  onTestFinished(server.close);
  return server;
}

it("follows a redirect within its origin and no other", async () => {
  const other = await serving((_, response) => response.end());
  const { url } = await serving(({ url: path }, response) =>
    path === "/here"
      ? response.end("arrived")
      : response.writeHead(302, { location: path === "/near" ? "/here" : other.url }).end(),
  );
  const get = (path) => upstreamAt(url).request(path, { signal, followRedirects: true });
  expect(await (await get("/near")).text(100)).toBe("arrived");
  await expect(get("/far")).rejects.toThrow(/another site/);
  expect(other.requests).toEqual([]);
});

it("counts a reply's size after decompression", async () => {
  const { url } = await serving((_, response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(100_000))),
  );
  const read = async (max) => (await upstreamAt(url).request("/", { signal })).bytes(max);
  expect(await read(100_000)).toHaveLength(100_000);
  await expect(read(99_999)).rejects.toMatchObject({ rule: "response_too_large" });
});

it.each([
  ["empty", Buffer.alloc(0), ""],
  ["cut short", gzipSync("hello").subarray(0, -6), "unreachable"],
  ["not gzip", Buffer.from("hello"), "unreachable"],
])("reads a compressed body that is %s", async (_, body, outcome) => {
  const { url } = await serving((_, response) =>
    response.writeHead(200, { "content-encoding": "gzip", "content-length": body.length }).end(body),
  );
  const reply = await upstreamAt(url).request("/", { signal });
  expect(await reply.text(100).catch(({ rule }) => rule)).toBe(outcome);
});

it("never sends a loopback request to the proxy", async () => {
  const proxy = await serving((_, response) => response.end());
  const { url } = await serving((_, response) => response.end("direct"));
  const site = upstream(url, connections({ httpProxy: proxy.url, httpsProxy: proxy.url, noProxy: "" }));
  expect(await (await site.request("/", { signal })).text(100)).toBe("direct");
});

describe("through a web proxy", () => {
  const NO_PROXIES = { httpProxy: "", httpsProxy: "", noProxy: "" };
  const get = (address, proxies) =>
    upstream(address, connections({ ...NO_PROXIES, ...proxies })).request("/a", { signal });

  /** Like Squid, it gives no tunnel to just any port. It passes nothing on. */
  async function proxy() {
    const seen = [];
    const server = createServer((request, response) => {
      seen.push([request.url, request.headers["proxy-authorization"]]);
      response.end("proxied");
    }).on("connect", (request, socket) => {
      seen.push([request.url]);
      socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    return { host: `127.0.0.1:${server.address().port}`, seen };
  }

  it("sends plain HTTP without a tunnel, and takes an address without a scheme", async () => {
    const { host, seen } = await proxy();
    expect(await (await get("http://mirror.test:8080", { httpProxy: `ana:p%40ss@${host}` })).text(100)).toBe("proxied");
    expect(seen).toEqual([["http://mirror.test:8080/a", `Basic ${btoa("ana:p@ss")}`]]);
  });

  it("asks for a tunnel for HTTPS, and says when the proxy refused", async () => {
    const { host, seen } = await proxy();
    await expect(get("https://feed.test", { httpsProxy: `http://${host}` })).rejects.toThrow(
      /web proxy refused with HTTP 407/,
    );
    expect(seen).toEqual([["feed.test:443"]]);
  });

  it("leaves the name to a SOCKS proxy", async () => {
    const socks = await fakeSocks({ "mirror.test": (await serving((_, response) => response.end("far"))).port });
    onTestFinished(socks.close);
    expect(await (await get("http://mirror.test", { httpProxy: socks.url })).text(100)).toBe("far");
  });

  it("names a variable that it cannot use, without its value", async () => {
    await expect(get("https://feed.test", { httpsProxy: "ftp://ana:secret@127.0.0.1" })).rejects.toThrow(
      /^HTTPS_PROXY must look like (?!.*secret)/,
    );
  });
});

it("gives a distant host's address longer to answer than Node would", async () => {
  const dial = vi.spyOn(net, "connect");
  onTestFinished(() => dial.mockRestore());
  (await upstreamAt((await serving((_, response) => response.end())).url).request("/", { signal })).discard();
  expect(dial.mock.calls[0][0].autoSelectFamilyAttemptTimeout).toBeGreaterThanOrEqual(1000);
});

it.each([
  ["7", 7],
  ["0.2", 1],
  ["0", undefined],
  ["-5", undefined],
  ["soon", undefined],
  ["Thu, 01 Jan 2026 00:00:30 GMT", 30],
  ["Wed, 31 Dec 2025 00:00:00 GMT", undefined],
])("reads Retry-After: %s", (value, seconds) => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.UTC(2026, 0, 1) });
  onTestFinished(() => void vi.useRealTimers());
  expect(retryAfterSeconds({ header: () => value })).toBe(seconds);
});

it.each([
  ["carries on from where it broke", '"one"'],
  ["starts again if the file has changed since", '"two"'],
])("a download %s", async (_, laterTag) => {
  const content = { '"one"': randomBytes(10_000), '"two"': randomBytes(9000) };
  const ranges = [];
  const { url } = await serving(({ headers }, response) => {
    if (!headers.range) {
      response.writeHead(200, { etag: '"one"', "content-length": 10_000 }).write(content['"one"'].subarray(0, 4000));
      return void waitForPart().then(() => response.destroy());
    }
    ranges.push(headers.range);
    if (headers["if-range"] !== laterTag)
      return void response.writeHead(200, { etag: laterTag }).end(content[laterTag]);
    response.writeHead(206, { "content-range": "bytes 4000-9999/10000" }).end(content[laterTag].subarray(4000));
  });
  const saveAs = join(tempDir(), "file");
  const waitForPart = () =>
    expect
      .poll(() => existsSync(`${saveAs}.part`) && readFileSync(`${saveAs}.part`).length, { timeout: 30_000 })
      .toBe(4000);
  await urlFeed(upstreamAt(url), [0]).file("file", { saveAs, signal });
  expect(ranges).toEqual(["bytes=4000-"]);
  expect(readFileSync(saveAs).equals(content[laterTag])).toBe(true);
});

it.each([
  [503, 3],
  [429, 3],
  [401, 1],
])("tries a file that answers %i %i times", async (status, tries) => {
  const server = await serving((_, response) => response.writeHead(status).end());
  await expect(urlFeed(upstreamAt(server.url), [0, 0]).text("file", signal)).rejects.toThrow(String(status));
  expect(server.requests).toHaveLength(tries);
});
