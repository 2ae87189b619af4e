import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { listen, upstreamAt } from "../../test/support/http.ts";
import { tempDir } from "../../test/support/temp.ts";
import { urlFeed } from "./feed.ts";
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

it("never sends a loopback request to the proxy", async () => {
  const proxy = await serving((_, response) => response.end());
  const { url } = await serving((_, response) => response.end("direct"));
  const site = upstream(url, connections({ httpProxy: proxy.url, httpsProxy: proxy.url, noProxy: "" }));
  expect(await (await site.request("/", { signal })).text(100)).toBe("direct");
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
