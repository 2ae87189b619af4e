import { expect, it, onTestFinished } from "vitest";
import { onionHost } from "../../test/fakes/ahmia.ts";
import { fakeSocks } from "../../test/fakes/socks.ts";
import { freePort, listen } from "../../test/support/http.ts";
import { parseTorProxy, torUpstream } from "./tor.ts";

const INDEX = onionHost(1);
const signal = new AbortController().signal;
const through = (proxy: string, circuitMs?: number) =>
  torUpstream(`http://${INDEX}`, parseTorProxy(proxy, "X"), circuitMs);

it("leaves the name to the proxy, and cannot be led to another site", async () => {
  const index = await listen((_, response) => response.writeHead(302, { location: `http://${onionHost(2)}/` }).end());
  const socks = await fakeSocks({ [INDEX]: index.port, [onionHost(2)]: index.port });
  onTestFinished(index.close);
  onTestFinished(socks.close);
  await expect(through(socks.url).request("/", { signal, followRedirects: true })).rejects.toThrow("another site");
  await expect(through(socks.url).request(`@${onionHost(2)}/`, { signal })).rejects.toThrow("another site");
  expect(socks.asked).toEqual([INDEX]);
});

it.each([["silent"], [{}]])("takes an open port for no route when the proxy's routes are %j", async (routes) => {
  const socks = await fakeSocks(routes);
  onTestFinished(socks.close);
  await expect(through(socks.url, 200).request("/", { signal })).rejects.toMatchObject({
    rule: "no_tor_route",
    message: expect.stringContaining("is running, but did not reach"),
  });
});

it("says how to start when nothing listens", async () => {
  await expect(through(`127.0.0.1:${await freePort()}`).request("/", { signal })).rejects.toThrow("Start Tor");
});

it("names the setting when the proxy is not SOCKS 5", () => {
  expect(() => parseTorProxy("http://127.0.0.1:8118", "VIGIA_TOR_PROXY")).toThrow("VIGIA_TOR_PROXY must look like");
});

it("takes a password with a bare percent sign as it is", () => {
  expect(parseTorProxy("socks5h://ana:100%@127.0.0.1", "X")).toMatchObject({ port: 9050, password: "100%" });
});
