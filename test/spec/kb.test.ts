import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { kbPart } from "../../src/app/kb.ts";
import { FAKE_COMMIT, kbFeeds, syncKb } from "../fakes/kb-feeds.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";

let vigia: Vigia;
beforeAll(async () => {
  vigia = await startVigia();
  await syncKb(vigia.app, { from: await kbFeeds() });
});
afterAll(() => vigia.close());

const ask = (query: Record<string, string>) => vigia.api(`/v1/kb/search?${new URLSearchParams(query)}`);
const search = async (q: string, filters = {}) => (await ask({ q, ...filters })).body;

describe("kb_search", () => {
  it("gives the same answer, with its credit, on the API, the CLI and MCP", async () => {
    const answer = await search("pepper database");
    expect(answer.data[0]).toMatchObject({
      id: "owasp-cheatsheets:password-storage-cheat-sheet-a79726fc",
      snippet: expect.stringContaining("A pepper is kept apart"),
      section: 2,
      url: "https://cheatsheetseries.owasp.org/cheatsheets/Password_Storage_Cheat_Sheet.html",
      license: "CC-BY-SA-4.0",
    });
    expect((await vigia.cli("kb", "pepper", "database", "--json")).json).toEqual(answer);
    const remote = testEnv({ VIGIA_URL: vigia.url, VIGIA_API_KEY: vigia.key });
    expect((await runCli(["kb", "search", "pepper database", "--json"], remote)).json).toEqual(answer);
    const { text } = await (await vigia.mcpOverHttp()).call("kb_search", { query: "pepper database" });
    expect(text).toMatch(/^<untrusted [\s\S]*Licence: CC-BY-SA-4.0. Attribution: OWASP Cheat Sheet Series/);
  });

  it("takes a model's placeholder for no filter", async () => {
    const placeholders = { domain: "any", source: "none", tool: "N/A" };
    expect(await search("pepper database", placeholders)).toEqual(await search("pepper database"));
  });

  it.each([
    ["t1059.001", "T1059.001"],
    ["What is T1059/001?", "T1059.001"],
    ["T1059", "T1059"],
    ["T1086", "T1059.001"],
    ["T1001", "T1059.001"],
    ["password storage (cwe 079)", "CWE-79"],
    ["WSTG-v42-INPV-05", "WSTG-INPV-05"],
  ])("puts the id in %j first", async (query, id) => {
    const { data } = await search(query);
    expect(data.map((hit) => hit.external_id).lastIndexOf(id)).toBe(0);
  });

  it.each([
    "pasword storaeg",
    "PÁSSWORD Störage",
    "¿Cómo se almacenan las contraseñas?",
    "almacenamiento de contrasenas",
  ])("understands %j", async (query) => {
    expect((await search(query, { source: "cheatsheets" })).data[0].title).toBe("Password Storage Cheat Sheet");
  });

  it("says how it read the query", async () => {
    expect((await search("T1086")).notes).toContain("T1086 was revoked; it is now T1059.001.");
    expect((await search("T1064")).notes).toContain("No loaded document has the id T1064.");
    expect((await search("pasword")).notes).toContain('Read "pasword" as "password".');
  });

  it("filters by domain, source and tool, as people name them", async () => {
    expect((await search("setting", { domain: "Cloud" })).data.map(({ title }) => title)).toEqual([
      "Docker Security Cheat Sheet",
    ]);
    expect((await search("injection", { source: "WSTG" })).total).toBe(1);
    expect((await search("read hosts", { tool: "Nmap" })).data).toMatchObject([
      { tool: "nmap", url: `https://github.com/tldr-pages/tldr/blob/${FAKE_COMMIT}/pages/common/nmap.md` },
    ]);
    expect((await search("hosts", { tool: "nmpa" })).notes[0]).toContain("Did you mean nmap?");
  });

  it.each([
    [{ domain: "kitchen" }, "web, api, mobile, offensive, tools, cloud, ir, attack"],
    [{ source: "blog" }, "owasp-wstg"],
    [{ limit: "11" }, "at most 10"],
  ])("refuses %j, naming what is valid", async (filters, valid) => {
    const { status, body } = await ask({ q: "xss", ...filters });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(valid)]);
  });

  it.each(["zzqqxx", "sourdough marmalade password"])("points to web search when nothing fits %j", async (query) => {
    expect((await search(query)).notes.at(-1)).toMatch(/niche technique may be missing.*Web search/);
  });

  it("names a word that no document has, though the others are found", async () => {
    const { data, notes } = await search("zzqqxx sql injection");
    expect(data).not.toEqual([]);
    expect(notes).toContain('No loaded document has the word "zzqqxx".');
  });

  it("puts a CWE entry's list after the words that introduce it", async () => {
    const { body } = await vigia.api("/v1/kb/CWE-79");
    expect(body.sections[0].text).toMatch(/occur when:\n\n- Untrusted data.*kinds of XSS:\n\n- Type 1/s);
  });

  it("takes any text as words, never as search syntax", async () => {
    const { kb } = await vigia.app.use(kbPart);
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom('"', "NEAR(", " AND ", "*", "c++", "de", "^"),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(piece),
        async (pieces) => (await kb.search({ query: pieces.join(""), limit: 5 })).total >= 0,
      ),
    );
  });
});

describe("kb_read", () => {
  const docker = async () => (await search("docker", { source: "cheatsheets" })).data[0].id;

  it("pages through a document", async () => {
    const read = async (query: string) => (await vigia.api(`/v1/kb/${await docker()}?${query}`)).body;
    expect(await read("limit=2")).toMatchObject({ sections: [{ heading: "Rule 1" }, { heading: "Rule 2" }], next: 3 });
    expect(await read("from=30")).toMatchObject({ sections: [{ number: 30 }], next: null, total_sections: 30 });
    expect((await read("from=31")).error.message).toContain("at most 30");
  });

  it("gives a model whole sections that fit, and the way to every other", async () => {
    const mcp = await vigia.mcpOverHttp();
    const seen = [];
    for (let from = 1; from; ) {
      const { text } = await mcp.call("kb_read", { id: await docker(), from, limit: 100 });
      expect(text.length).toBeLessThanOrEqual(10_000);
      seen.push(...text.match(/^## \[\d+\] Rule/gm)!);
      from = Number(/from=(\d+)/.exec(text)?.[1]);
    }
    expect(seen).toEqual(Array.from({ length: 30 }, (_, at) => `## [${at + 1}] Rule`));
  });

  it("opens a publisher's id, a revoked one too", async () => {
    expect((await vigia.cli("kb", "read", "mitre-attack:t1086", "--json")).json).toMatchObject({
      title: "Command Interpreter: PowerShell",
      sections: [{ text: "Adversaries may abuse `PowerShell` to run code." }],
    });
  });

  it("tells a missing document from a source that is not loaded", async () => {
    expect((await vigia.api("/v1/kb/T4444")).status).toBe(404);
    expect((await vigia.api("/v1/kb/CAPEC-66")).status).toBe(503);
  });
});

it("answers from CWE on a new install, and does not pass the rest off as empty", async () => {
  const env = testEnv();
  const found = await runCli(["kb", "cross-site scripting", "--json"], env);
  expect([found.status, found.json.data[0].external_id]).toEqual([0, "CWE-79"]);
  expect(found.json.sources.filter(({ status }) => status === "missing")).toHaveLength(14);
  const unknown = await runCli(["kb", "kerberoasting", "--domain", "attack"], env);
  expect([unknown.status, unknown.stdout]).toEqual([4, expect.stringContaining("vigia sync kb")]);
});
