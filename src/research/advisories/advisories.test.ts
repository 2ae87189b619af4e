import { writeFileSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";
import { loadCves } from "../../../test/fakes/cve-feeds.ts";
import { affects, CRITICAL, fakeOsvApi, loadOsv, MEDIUM, osvRecord } from "../../../test/fakes/osv.ts";
import { testEnv } from "../../../test/support/app.ts";
import { advisoriesPart } from "../../app/advisories.ts";
import { createApp } from "../../app/app.ts";
import { DAY_MS } from "../../core/limits.ts";
import { toProblem } from "../../core/problem.ts";

afterEach(() => vi.useRealTimers());

async function installation(records = {}, env = {}) {
  const app = createApp(testEnv(env), "");
  await loadOsv(app, records);
  const { lookup } = (await app.use(advisoriesPart)).tools;
  const ask = (ecosystem: string, name: string, version?: string) =>
    lookup.run({ ecosystem, name, version }, { signal: new AbortController().signal });
  return { app, ask, text: async (...question) => lookup.render(await ask(...question), 10_000) };
}

const ids = (list) => list.data.map(({ id }) => id);

describe("names", () => {
  const named = (ecosystem: string, name: string) => [osvRecord("X-1", affects(ecosystem, name, "0 <2.0.0"))];
  const mirror = {
    PyPI: named("PyPI", "demo-pkg"),
    npm: named("npm", "@acme/Demo"),
    Maven: named("Maven", "org.acme:demo"),
    NuGet: named("NuGet", "Acme.Demo"),
    Go: named("Go", "stdlib"),
    "crates.io": named("crates.io", "demo_rs"),
  };

  it("are understood as each ecosystem and its users write them", async () => {
    const { ask } = await installation(mirror);
    for (const question of [
      ["PyPI", "Demo_Pkg", "1.0"],
      ["pip", '"demo.pkg[extra]==1.0"'],
      ["npm", "@acme/Demo@1.0.0"],
      ["npm", "@acme/demo", " v1.0.0 "],
      ["java", "org.acme:demo:jar:1.0:compile"],
      ["Maven", "org.acme/demo", "1.0"],
      ["nuget", "acme.demo", "1.0"],
      ["golang", "go", "go1.22rc1"],
      ["rust", "Demo-RS", "=1.0.0"],
    ]) {
      const list = await ask(...question);
      expect(ids(list), question.join(" ")).toEqual(["X-1"]);
      expect(list.package.version).toMatch(/^1\./);
    }
  });

  it("are refused where they would match nothing and read as an all-clear", async () => {
    const { ask } = await installation(mirror);
    await expect(ask("Maven", "demo", "1.0")).rejects.toThrow(/group:artifact.*Did you mean org\.acme:demo/);
    await expect(ask("PyPI", "demo-pkg 1.0")).rejects.toThrow(/not a package name/);
    await expect(ask("PyPI", "demo-pkg>=1.0")).rejects.toThrow(/not a package name/);
    await expect(ask("PyPI", "demo-pkg==1.0", "3.0")).rejects.toThrow(/only one/);
    expect((await ask("PyPI", "demo-pgk")).notes[0]).toMatch(/nothing under this name/);
  });
});

describe("a list", () => {
  const demo = affects("npm", "demo", "0 <2.0.0");

  it("is merged before it is capped", async () => {
    const pairs = Array.from({ length: 55 }, (_, n) => [
      osvRecord(`GHSA-${n}`, demo),
      osvRecord(`OTHER-${n}`, demo, { aliases: [`GHSA-${n}`] }),
    ]);
    const list = await (await installation({ npm: pairs.flat() })).ask("npm", "demo");
    expect([list.data.length, list.total]).toEqual([50, 55]);
  });

  it("has malicious code first, then KEV, EPSS and CVSS", async () => {
    const { app, ask, text } = await installation({
      npm: [
        osvRecord("A-unscored", demo),
        osvRecord("B-medium", demo, MEDIUM),
        osvRecord("C-critical", demo, CRITICAL),
        osvRecord("D-epss", demo, { aliases: ["CVE-2024-1002"] }),
        osvRecord("E-kev", demo, { aliases: ["CVE-2024-1001"], ...MEDIUM }),
        osvRecord("MAL-1", demo),
      ],
    });
    expect(await text("npm", "demo")).toMatch(/CVE-2024-1001: KEV status unknown; EPSS unknown/);
    await loadCves(app);
    expect(ids(await ask("npm", "demo"))).toEqual(["MAL-1", "E-kev", "D-epss", "C-critical", "B-medium", "A-unscored"]);
    expect(await text("npm", "demo")).toMatch(/MALICIOUS PACKAGE.*IN CISA KEV.*EPSS 94\.321%.*NOT in CISA KEV/s);
  });

  it("outlives a CVE mirror that cannot be read", async () => {
    const { app, ask } = await installation({ npm: [osvRecord("X-1", demo, { aliases: ["CVE-2024-1001"] })] });
    writeFileSync(app.path("mirrors", "cve.db"), "not a database, and long enough to be looked at");
    const list = await ask("npm", "demo", "1.0.0");
    expect(ids(list)).toEqual(["X-1"]);
    expect(list.sources.find(({ name }) => name === "kev").status).toBe("failed");
  });

  it("dates an absence once the mirror is stale, and never calls an undecided version clear", async () => {
    const { text } = await installation({ npm: [osvRecord("X-1", demo)] });
    expect(await text("npm", "demo", "main")).toMatch(/^npm demo main: UNKNOWN/);
    vi.useFakeTimers({ now: Date.now() + 3 * DAY_MS, toFake: ["Date"] });
    expect(await text("npm", "demo", "2.0.0")).toMatch(/not listed in OSV as of \d{4}-.*osv: STALE/s);
  });
});

describe("codes and values", () => {
  it("stand beside each note and each reason for doubt", async () => {
    const { ask } = await installation({ npm: [osvRecord("X-1", affects("npm", "Demo", "0 <2.0.0"))] });
    const list = await ask("npm", "demo", "main");
    const fault = {
      code: "versions.not_a_version",
      values: { typed: "main", cause: { code: "versions.is_branch" } },
    };
    expect(list.undecided[0].reason_coded).toMatchObject(fault);
    expect(list.notes_coded).toMatchObject([
      { code: "osv.name_differs_in_case", values: { name: "demo", found: "Demo" } },
      { code: "joined", values: { parts: [fault, { code: "osv.use_exact_version" }] } },
      { code: "osv.reachability" },
    ]);
  });

  it("follow a failure down to its cause", async () => {
    const api = await fakeOsvApi([], { override: () => [200, { next_page_token: "again" }] });
    const { ask } = await installation({}, { VIGIA_OSV_API_URL: api.url });
    expect((await ask("Debian:12", "demo").catch(toProblem).finally(api.close)).message_coded).toMatchObject({
      code: "osv.advisories_unknown",
      values: {
        ecosystem: "Debian:12",
        cause: { code: "osv.api_too_many_pages", values: { limit: 50 } },
        remedy: { code: "osv.mirror_distribution", values: { ecosystem: "Debian" } },
      },
    });
  });

  it("hold no more of the input than the text shows", async () => {
    const { message_coded } = await (await installation()).ask("x".repeat(100), "demo").catch(toProblem);
    expect(message_coded).toMatchObject({
      code: "versions.unknown_ecosystem",
      values: { typed: `${"x".repeat(59)}…` },
    });
  });
});

it("gives a distribution's fix for the release asked about, and unknown for one without data", async () => {
  const entries = [affects("Debian:11", "demo", "0 <1.1-2"), affects("Debian:12", "demo", "0 <3.0-2")];
  const { ask } = await installation({ Debian: [osvRecord("X-1", entries)] });
  expect((await ask("debian bookworm", "demo", "1.1-2")).data[0].fixed).toEqual(["3.0-2"]);
  expect((await ask("Debian:11", "demo", "1.1-2")).total).toBe(0);
  await expect(ask("Debian:21", "demo", "1.0")).rejects.toThrow(/unknown.*11, 12/);
});

describe("an ecosystem that is not mirrored", () => {
  const records = [1, 2, 3].map((n) => osvRecord(`X-${n}`, affects("PyPI", "demo-pkg", `0 <${n}.0`)));

  it("is asked of the API, page by page", async () => {
    const api = await fakeOsvApi(records, { pageSize: 1 });
    const list = await (await installation({}, { VIGIA_OSV_API_URL: api.url })).ask("python", "Demo_Pkg", "1.5");
    await api.close();
    expect(ids(list)).toEqual(["X-2", "X-3"]);
    expect(api.queries).toHaveLength(3);
  });

  it.each([
    ["a failed later page", ({ page_token }) => page_token && [400, {}]],
    ["a page of HTML", () => [200, "<html>"]],
    ["an error with status 200", () => [200, { error: "quota" }]],
    ["a broken record", () => [200, { vulns: [{ id: "X-1", affected: "all" }] }]],
    ["pages without end", () => [200, { next_page_token: "again" }]],
  ])("is unknown after %s", async (_, override) => {
    const api = await fakeOsvApi(records, { pageSize: 1, override });
    const { ask } = await installation({}, { VIGIA_OSV_API_URL: api.url });
    await expect(ask("PyPI", "demo-pkg", "9.0")).rejects.toMatchObject({ code: "unavailable" });
    await api.close();
  });

  it("says that the API minds a name's case, where the ecosystem does not", async () => {
    const api = await fakeOsvApi([osvRecord("X-1", affects("NuGet", "Acme.Demo", "0 <2.0.0"))]);
    const { text } = await installation({}, { VIGIA_OSV_API_URL: api.url });
    expect(await text("NuGet", "acme.demo", "1.0.0").finally(api.close)).toContain("as it was published");
  });

  it("is unknown offline", async () => {
    await expect((await installation()).ask("npm", "demo")).rejects.toThrow(/unknown.*vigia sync osv/);
  });
});
