import { afterAll, beforeAll, expect, it } from "vitest";
import { fakeAhmia } from "../fakes/ahmia.ts";
import { scripted } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { built } from "../support/build.ts";
import { listen } from "../support/http.ts";
import { describeSealed } from "../support/sealed.ts";
import { startVigia } from "../support/surfaces.ts";
import { startTorNetwork, TOR_START_MS } from "../support/tor-network.ts";
import { webSurfaces } from "../support/web-surfaces.ts";

describeSealed(import.meta.url, ["tor", "tor-gencert"], "dark-web search through a private Tor network", () => {
  let index;
  let openWebIndex;
  let listedSite;
  let model;
  let tor;
  let vigia;
  let on;
  let listedUrl: string;

  beforeAll(async () => {
    [index, openWebIndex, model] = await Promise.all([fakeAhmia(), fakeAhmia(), scripted()]);
    listedSite = await listen((_, response) => response.end("A listed site"));
    [tor] = await Promise.all([startTorNetwork([index.port, listedSite.port]), built()]);
    listedUrl = `http://${tor.hosts[1]}/acme`;
    index.state.entries = [{ url: listedUrl, title: "Acme notice" }];
    const settings = { VIGIA_DARKWEB_ENGINES: "ahmia", VIGIA_TOR_PROXY: tor.proxy, VIGIA_AHMIA_URL: openWebIndex.url };
    const config = `[darkweb]\nahmia_onion_url = "http://${tor.hosts[0]}"`;
    vigia = await startVigia(testEnv({ ...model.env, ...settings, VIGIA_OFFLINE: "0" }, config));
    on = webSurfaces(vigia, model);
  }, TOR_START_MS + 15_000);

  afterAll(async () => {
    for (const server of [vigia, tor, model, index, openWebIndex, listedSite]) await server?.close();
  });

  it.each(["chat", "mcp"])("finds a site on %s, and never opens it", async (surface) => {
    const { text } = await on[surface]("darkweb_search", { query: "acme" });
    expect(text).toContain(`Acme notice\n${listedUrl}`);
    expect(text).toContain("Asked over Tor");
    expect((await on[surface]("read_url", { url: listedUrl })).rule).toBe("onion_address");
    // The network's own start-up probe shows that a request would have arrived.
    expect(new Set(listedSite.requests)).toEqual(new Set(["GET /ready"]));
    expect(openWebIndex.requests).toEqual([]);
  });

  it("finds it from the built command too", async () => {
    const stdio = await vigia.mcpOverStdio();
    expect((await stdio.call("darkweb_search", { query: "acme" })).text).toMatch(/Asked over Tor.*Acme notice/s);
  });

  it("says that there is no route once Tor has stopped, and labels the open web", async () => {
    await tor.close();
    const { text } = await on.mcp("darkweb_search", { query: "acme" });
    expect(text).toMatch(/open web.*There is no Tor route/);
    expect(openWebIndex.state.queries).toEqual(["acme"]);
  });
});
