import { afterAll, beforeAll, expect, it } from "vitest";
import * as z from "zod";
import { toolsOn } from "../../src/app/tools.ts";
import { unknownArguments, withoutBlanks } from "../../src/tools/arguments.ts";
import { loadCves } from "../fakes/cve-feeds.ts";
import { calls, says, scripted } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { startVigia } from "../support/surfaces.ts";

let vigia;
let model;
let mcp;
beforeAll(async () => {
  model = await scripted();
  vigia = await startVigia(testEnv(model.env));
  await loadCves(vigia.app);
  mcp = await vigia.mcpOverHttp();
});
afterAll(() => Promise.all([vigia.close(), model.close()]));

it("takes a blank optional argument for one that was not given, on every surface", async () => {
  const { body } = await vigia.api("/v1/cve/search?q=remote");
  expect(body.total).toBe(2);
  expect((await vigia.api("/v1/cve/search?q=remote&vendor=&product=%20&limit=+")).body).toEqual(body);
  expect((await vigia.cli("cve", "search", "remote", "--vendor", "", "--at", " ", "--json")).json).toEqual(body);
  const blanks = { vendor: "", product: " ", version: "", cwe: "", sort: "", min_cvss: "", from: "" };
  expect((await mcp.call("cve_search", { query: "remote", ...blanks })).text).toMatch(/CVE-2024-1001.*CVE-2024-1003/s);
});

const optional = z.string().optional();
const input = z.object({
  id: z.string(),
  file_name: optional,
  content: optional,
  password: optional,
  version: optional,
});

it.each([
  [{ id: "", version: "" }, { id: "" }],
  [{ file_name: "", content: "", password: "" }, {}],
  [
    { file_name: "empty.txt", content: "", password: " " },
    { file_name: "empty.txt", content: "", password: " " },
  ],
])("reads %j as %j", (given, meant) => {
  expect(withoutBlanks({ input }, given)).toEqual(meant);
});

it.each([
  ["verison", "version"],
  ["Version", "version"],
  ["ver", "version"],
  ["packageVersion", "version"],
  ["cve_id", "id"],
  ["fileName", "file_name"],
  ["constructor", null],
  ["", null],
])("takes %j for %s", (name, nearest) => {
  expect(unknownArguments({ input }, { [name]: "1" })?.names).toEqual([{ name, nearest }]);
});

it("can name an unknown argument of every tool", async () => {
  const tools = [...(await toolsOn("chat", vigia.app)), ...(await toolsOn("mcp", vigia.app, ["/"]))];
  expect(tools.filter((tool) => !unknownArguments(tool, { zebra: 1 })).map(({ name }) => name)).toEqual([]);
});

it("tells a model first that a misspelt version was not applied", async () => {
  const args = { product: "acme:gateway", verison: "9" };
  const warning = /^<untrusted .*\nNOT APPLIED, .*"verison" \(did you mean version\?\)/;
  model.script(calls("cve_search", args), says("Done."));
  await vigia.chat({ text: "Is it safe?", cve: true });
  expect(model.requests.at(-1).request.messages.at(-1).parts[0].text).toMatch(warning);
  expect((await mcp.call("cve_search", args)).text).toMatch(warning);
});

it("still answers a program, and names the argument in a field and in the notes", async () => {
  const { status, body } = await vigia.api("/v1/cve/search?product=acme:gateway&verison=9");
  expect([status, body.unknown_arguments]).toEqual([200, [{ name: "verison", nearest: "version" }]]);
  expect([body.notes[0], body.notes_coded[0].code]).toEqual([
    expect.stringContaining('"verison"'),
    "tools.unknown_arguments",
  ]);
  expect((await vigia.api("/v1/cve/search?q=gateway")).body).not.toHaveProperty("unknown_arguments");
});

it("names it in an error too", async () => {
  expect((await mcp.call("cve_lookup", { cve_id: "CVE-2024-1001" })).text).toMatch(
    /id is required\. .*"cve_id" \(did you mean id\?\)/,
  );
});
