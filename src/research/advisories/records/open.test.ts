import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  affects,
  CRITICAL,
  daysAgo,
  fakeOsvApi,
  loadOsv,
  osvRecord,
  syncOsv,
  writeOsv,
} from "../../../../test/fakes/osv.ts";
import { loadHome } from "../../../../test/stored/home/folder.ts";
import { testEnv } from "../../../../test/support/app.ts";
import { listen } from "../../../../test/support/http.ts";
import { advisoriesPart } from "../../../app/advisories.ts";
import { createApp } from "../../../app/app.ts";

const CVE = "CVE-2024-1001";
const GHSA = "GHSA-2222-3333-4444";
const imports = (path: string, symbols?: string[]) => ({ ecosystem_specific: { imports: [{ path, symbols }] } });

const github = osvRecord(
  GHSA,
  [
    affects("Go", "acme.example/net", "0 <1.2.0"),
    affects("NuGet", "Acme.Net", "0 <3.0"),
    affects("CRAN", "acme", "0 <0.9-1"),
  ],
  { aliases: [CVE], details: "Frames are\nreset.", ...CRITICAL },
);
const go = osvRecord(
  "GO-2024-0001",
  [
    affects("Go", "stdlib", "0 <1.20.1 1.21.0 <1.21.3", imports("net/http")),
    affects("Go", "acme.example/net", "0 <1.2.0", imports("acme.example/net/h2", ["Server.Serve"])),
  ],
  { aliases: [CVE, GHSA, "BIT-golang-2024-1001"] },
);
const debian = osvRecord(
  `DEBIAN-${CVE}`,
  [
    affects("Debian:12", "golang", "0 <1.19-2", { ecosystem_specific: { urgency: "low**" } }),
    affects("Debian:11", "golang", "0", { ecosystem_specific: { urgency: "not yet assigned" } }),
  ],
  { upstream: [CVE] },
);
const notice = (id: string, release: string) =>
  osvRecord(id, affects(`Debian:${release}`, "golang", "0 <1.19-9"), { related: [CVE, "CVE-2024-1002"] });
const withdrawn = osvRecord("GO-2024-0002", affects("Go", "acme.example/old", "0"), {
  aliases: [CVE],
  withdrawn: daysAgo(11),
});
const MIRROR = { Go: [github, go, withdrawn], Debian: [debian, notice("DSA-100-1", "12"), notice("DSA-1001-1", "10")] };

async function installation(records: object | null = MIRROR, env = testEnv()) {
  const app = createApp(env, "");
  if (records) await loadOsv(app, records);
  const { tools, index } = await app.use(advisoriesPart);
  return {
    app,
    index,
    tools,
    open: (id: string) => tools.record.run({ id }, { signal: new AbortController().signal }),
  };
}

const names = (packages) => packages.map(({ ecosystem, name }) => `${ecosystem} ${name}`);

describe("from the mirror", () => {
  it("an id gives its text, its packages of any ecosystem, and its aliases' symbols and packages", async () => {
    const record = await (await installation()).open(GHSA.toLowerCase());
    expect(record).toMatchObject({ id: GHSA, details: "Frames are\nreset.", withdrawn: null, notes: [] });
    expect(record.aliases).toEqual(["BIT-golang-2024-1001", CVE, "GO-2024-0001"]);
    expect(record.affected).toMatchObject([
      {
        name: "acme.example/net",
        ranges: ["< 1.2.0"],
        fixed: ["1.2.0"],
        symbols: ["acme.example/net/h2.Server.Serve"],
      },
      { ecosystem: "NuGet", fixed: ["3.0"] },
      { ecosystem: "CRAN", fixed: ["0.9-1"] },
    ]);
    expect(record.also_affected).toMatchObject([
      { name: "stdlib", fixed: ["1.20.1", "1.21.3"], symbols: ["net/http"] },
      { ecosystem: "Debian:11", ranges: ["all versions"], fixed: [], distribution_rating: null },
      { ecosystem: "Debian:12", distribution_rating: { distribution: "Debian", rating: "low" } },
    ]);
  });

  it.each([
    ["go-2024-0001", ["GO-2024-0001"]],
    ["BIT-GOLANG-2024-1001", ["GO-2024-0001"]],
    [CVE, [GHSA, "GO-2024-0001", `DEBIAN-${CVE}`]],
    ["CVE-2024-1002", ["DSA-100-1", "DSA-1001-1"]],
    ["DSA-100", ["DSA-100-1"]],
  ])("%s opens %j", async (id, records) => {
    expect(await (await installation()).open(id)).toMatchObject({ id: records[0], records });
  });

  it.each([
    [{ affects: { functions: ["demo::run"] }, affected_functions: null }, ["demo::run"]],
    [{ affected_functions: ["(demo).set"] }, ["(demo).set"]],
    [{ imports: [{ modules: ["demo.io", "demo"], attribute: "load" }] }, ["demo.io.load", "demo.load"]],
    [{ imports: 7 }, []],
  ])("%j names the symbols %j", async (ecosystem_specific, symbols) => {
    const { open } = await installation({
      npm: [osvRecord("X-1", affects("npm", "demo", "0", { ecosystem_specific }))],
    });
    expect((await open("x-1")).affected).toMatchObject([{ symbols }]);
  });

  it.each(["Señal. ".repeat(500).trim(), "a\0b"])("keeps a long or odd text whole", async (details) => {
    const { open } = await installation({ npm: [osvRecord("X-1", affects("npm", "demo", "0"), { details })] });
    expect((await open("X-1")).details).toBe(details);
  });

  it("a withdrawn advisory says so", async () => {
    expect(await (await installation()).open("GO-2024-0002")).toMatchObject({
      withdrawn: daysAgo(11),
      notes_coded: [{ code: "advisory.withdrawn" }],
      affected: [{ name: "acme.example/old" }],
    });
  });

  it("a version that the record lists as affected is not its fix", async () => {
    const entries = [affects("npm", "demo", "0 <1.0.0"), affects("npm", "demo", "1.0.0 <1.0.1")];
    expect((await (await installation({ npm: [osvRecord("X-1", entries)] })).open("X-1")).fixed).toEqual(["1.0.1"]);
  });

  it("a record of two ecosystems has each package once, from that ecosystem's own export", async () => {
    const copy = (fix: string, modified: string) =>
      osvRecord("X-1", [affects("npm", "demo", `0 <${fix}`), affects("PyPI", "demo", `0 <${fix}`)], { modified });
    const { open } = await installation({ npm: [copy("1.0.0", daysAgo(9))], PyPI: [copy("2.0.0", daysAgo(1))] });
    expect((await open("X-1")).ranges.sort()).toEqual(["PyPI demo: < 2.0.0", "npm demo: < 1.0.0"]);
  });

  it("an alias that a record loses opens it no more", async () => {
    const { app, index } = await installation();
    await loadOsv(app, { Go: [{ ...go, aliases: [], modified: daysAgo(1) }] });
    expect([index.find("BIT-golang-2024-1001"), index.find(GHSA)]).toEqual([undefined, undefined]);
  });

  it("a CVE's packages have a row for each range, with a notice's only where no other record speaks", async () => {
    const { packages, source } = (await installation()).index.packagesOf(CVE);
    expect(source.status).toBe("ok");
    expect(packages.map((row) => Object.values(row).join(" "))).toEqual([
      "Go acme.example/net < 1.2.0 1.2.0",
      "NuGet Acme.Net < 3.0 3.0",
      "Go stdlib < 1.20.1 1.20.1",
      "Go stdlib >= 1.21.0, < 1.21.3 1.21.3",
      "CRAN acme < 0.9-1 0.9-1",
      "Debian:11 golang all versions ",
      "Debian:12 golang < 1.19-2 1.19-2",
      "Debian:10 golang < 1.19-9 1.19-9",
    ]);
    expect((await installation(null)).index.packagesOf(CVE)).toMatchObject({
      packages: [],
      source: { status: "missing" },
    });
  });

  it("what it lacks is unknown, and a word that is no id is refused", async () => {
    const { open } = await installation();
    await expect(open("PYSEC-2024-1")).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringMatching(/unknown.*only Debian, Go.*vigia sync osv/),
    });
    await expect(open("left-pad")).rejects.toMatchObject({ code: "invalid_input" });
  });
});

describe("from OSV's API", () => {
  async function withApi(override?) {
    const api = await fakeOsvApi([github, go, notice("DSA-100-1", "12")], { override });
    onTestFinished(api.close);
    const mirror = { npm: [osvRecord("MAL-2024-1", affects("npm", "demo", "0"))] };
    return { api, ...(await installation(mirror, testEnv({ VIGIA_OSV_API_URL: api.url }))) };
  }

  it("gives what a mirror would, and is not asked for what the mirror has", async () => {
    const { open, api, tools } = await withApi();
    expect(await open("MAL-2024-1")).toMatchObject({ malicious: true });
    expect(api.queries).toEqual([]);
    expect(["MAL-2024-1", GHSA].map((id) => tools.lookup.sends({ id }).length)).toEqual([0, 1]);
    const mirrored = await (await installation({ Go: [github, go] })).open("GO-2024-0001");
    expect(await open("go-2024-0001")).toEqual({ ...mirrored, sources: expect.anything() });
  });

  it("follows the aliases that it names for a CVE, and tries a notice's first revision", async () => {
    const { open } = await withApi();
    expect(await open(CVE)).toMatchObject({ records: [GHSA, "GO-2024-0001"] });
    expect(await open("DSA-100")).toMatchObject({ id: "DSA-100-1" });
  });

  it("names an alias that it failed to give", async () => {
    const { open } = await withApi(({ id }) => (id === GHSA ? [403, ""] : undefined));
    expect((await open("GO-2024-0001")).notes).toEqual([expect.stringContaining(GHSA)]);
  });

  it.each([
    ["its own 404", undefined, "not_found"],
    ["a proxy's 404", [404, "<h1>Not Found</h1>"], "unavailable"],
    [
      "a wrong path's 404",
      [404, { code: 404, message: "The current request is not defined by this API." }],
      "unavailable",
    ],
    ["a reply that is no record", [200, {}], "unavailable"],
    ["another record", [200, github], "unavailable"],
  ])("after %s, an id is not found or is unknown", async (_, reply, code) => {
    await expect((await withApi(() => reply)).open("PYSEC-2024-1")).rejects.toMatchObject({ code });
  });
});

describe("a mirror of release 0.1", () => {
  const SAMPLE = join(import.meta.dirname, "../../../../test/stored/home/testdata/0.1");
  const { advisories } = JSON.parse(readFileSync(join(SAMPLE, "feeds.json"), "utf8"));

  it.each(["a folder", "the bucket"])("answers by id, and is made whole by the same records from %s", async (from) => {
    const folder = await writeOsv(advisories);
    const bucket = await listen(({ url }, response) => {
      const path = join(folder, url);
      response.writeHead(existsSync(path) ? 200 : 404).end(existsSync(path) ? readFileSync(path) : "");
    });
    onTestFinished(bucket.close);
    const env = testEnv({ VIGIA_OSV_BUCKET_URL: `${bucket.url}/osv`, VIGIA_OSV_ECOSYSTEMS: "PyPI" });
    loadHome(join(SAMPLE, "home"), folder, env.VIGIA_HOME);
    const { app, open, index } = await installation(null, env);
    const before = await open("demo-1");
    expect(before).toMatchObject({ details: null, notes_coded: [{ code: "advisory.details_not_kept" }] });
    expect(names(index.packagesOf(CVE).packages)).toEqual(["PyPI demo"]);

    const sync = () => syncOsv(app, from === "a folder" ? folder : undefined);
    expect(await sync()).toMatchObject([{ status: "loaded" }]);
    expect(await open("demo-1")).toMatchObject({ details: "", notes: [], affected: before.affected });
    expect(await sync()).toMatchObject([{ status: "unchanged" }]);
  });
});
