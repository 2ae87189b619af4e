import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { SAMPLE_FEEDS, writeFeeds } from "../fakes/cve-feeds.ts";
import { fakeSearxng } from "../fakes/searxng.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { listen } from "../support/http.ts";
import { startVigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";

async function started(env = testEnv()) {
  const vigia = await startVigia(env);
  onTestFinished(vigia.close);
  return vigia;
}

it("keeps its state in the platform's data folder, unless VIGIA_HOME names another", async () => {
  const HOME = tempDir();
  const homeWith = async (env) => (await runCli(["whoami", "--json"], { ...testEnv(), HOME, ...env })).json.home;
  const isMac = process.platform === "darwin";
  const usual = join(HOME, isMac ? "Library/Application Support" : ".local/share", "vigia");
  const XDG_DATA_HOME = join(HOME, "data");
  expect(await homeWith({ VIGIA_HOME: "" })).toBe(usual);
  expect(await homeWith({ VIGIA_HOME: "", XDG_DATA_HOME })).toBe(isMac ? usual : join(XDG_DATA_HOME, "vigia"));
  expect(await homeWith({ VIGIA_HOME: HOME, XDG_DATA_HOME })).toBe(HOME);
});

it("lets a variable win over the file", async () => {
  const [ofFile, ofVariable] = [await fakeSearxng(), await fakeSearxng()];
  onTestFinished(ofFile.close);
  onTestFinished(ofVariable.close);
  const config = `[web]\nsearxng_url = "${ofFile.url}"`;
  await (await started(testEnv({}, config))).api("/v1/web/search", { json: { query: "first" } });
  const both = await started(testEnv({ VIGIA_SEARXNG_URL: ofVariable.url }, config));
  await both.api("/v1/web/search", { json: { query: "second" } });
  expect([ofFile.state.queries, ofVariable.state.queries]).toEqual([["first"], ["second"]]);
});

it("looks for the file's relative [sync] from in VIGIA_HOME, wherever the command runs", async () => {
  const env = testEnv({}, '[sync]\nfrom = "feeds"');
  writeFeeds(SAMPLE_FEEDS, join(env.VIGIA_HOME, "feeds"));
  expect(await runCli(["sync", "cve"], env, { cwd: tempDir() })).toMatchObject({ status: 0 });
});

it.each(["server", "sync", "cve", "osv", "kb", "web", "darkweb", "files", "models", "chat", "agent"])(
  "doctor names a key that does not belong under [%s]",
  async (table) => {
    const { status, json } = await runCli(["doctor", "--json"], testEnv({}, `[${table}]\nno_such_key = "x"`));
    expect(status).toBe(4);
    expect(json.checks.map(({ detail }) => detail).join()).toMatch(new RegExp(`\\[${table}\\]: .*no_such_key`));
  },
);

it("takes a legacy code page in a comment of config.toml, and names it as the fault in a setting", async () => {
  const runWith = (config: string) => runCli(["keys", "list"], testEnv({}, Buffer.from(config, "latin1")));
  expect((await runWith("# Jos\xe9\noffline = true")).status).toBe(0);
  expect(await runWith('[chat]\ninstructions = "En espa\xf1ol"')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Save the file as UTF-8."),
  });
});

it("offline, doctor calls web search off unless a provider has an address of the operator's", async () => {
  const own = await listen((_, response) => response.end());
  onTestFinished(own.close);
  const statusWith = async (config: string) => {
    const { json } = await runCli(["doctor", "--json"], testEnv({ BRAVE_API_KEY: "key" }, config));
    return json.checks.find(({ name }) => name === "Web search").status;
  };
  expect(await statusWith(`[web]\ntavily_url = "${own.url}"`)).toBe("off");
  expect(await statusWith(`[web]\nbrave_url = "${own.url}"`)).toBe("ok");
});

it.each([
  ["", 10_000],
  ["result_chars = 2000", 2000],
])("with %j, a model gets at most %i characters of a result, and is told of the rest", async (config, limit) => {
  const mcp = await (await started(testEnv({}, config))).mcpOverHttp();
  const { text } = await mcp.call("kb_read", { id: "CWE-79" });
  expect(text.length).toBeLessThanOrEqual(limit);
  expect(text.length).toBeGreaterThan(limit / 5);
  expect(text).toMatch(/from=\d+/);
});

it("finds the team's server by a VIGIA_URL that was copied with a path, or without its scheme", async () => {
  const { url, key } = await started();
  for (const VIGIA_URL of [`${url}/v1`, `${url}/mcp/`, new URL(url).host]) {
    const { json } = await runCli(["whoami", "--json"], testEnv({ VIGIA_URL, VIGIA_API_KEY: key }));
    expect(json, VIGIA_URL).toMatchObject({ server: url, user: "operator" });
  }
});

it("says so when a command changes local data while a team's server is in use", async () => {
  const { url } = await started();
  for (const args of [["keys", "create", "ci"], ["users"], ["sign-in"]]) {
    const run = await runCli(args, testEnv({ VIGIA_URL: url }));
    expect(run).toMatchObject({ status: 0, stderr: expect.stringContaining("local data") });
  }
  expect((await runCli(["users"], testEnv())).stderr).toBe("");
});
