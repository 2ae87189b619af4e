import { expect, it, onTestFinished } from "vitest";
import { fakeAhmia } from "../../test/fakes/ahmia.ts";
import { kevBody, kevEntry, nvdRecord } from "../../test/fakes/cve-feeds.ts";
import { fakeNvdApi } from "../../test/fakes/cve-sources.ts";
import { affects, fakeOsvApi, osvRecord } from "../../test/fakes/osv.ts";
import { fakeSearxng } from "../../test/fakes/searxng.ts";
import { testEnv } from "../../test/support/app.ts";
import { runCli } from "../../test/support/cli.ts";
import { freePort, listen } from "../../test/support/http.ts";
import { KB_SOURCES } from "../research/kb/sources.ts";

const ID = "CVE-2021-44228";
const SERVICES = [
  "NVD API",
  "NVD feeds",
  "cve.org",
  "EPSS API",
  "EPSS feed",
  "CISA KEV",
  "OSV API",
  "OSV bucket",
  "searxng",
  "Dark-web indexes",
];

async function doctor(url: string, overrides = {}) {
  const variables = [
    "NVD_API",
    "NVD_FEEDS",
    "CVE_API",
    "EPSS_API",
    "EPSS_FEEDS",
    "KEV_FEEDS",
    "OSV_API",
    "OSV_BUCKET",
    "SEARXNG",
    "AHMIA",
  ];
  const env = testEnv(
    {
      ...Object.fromEntries(variables.map((name) => [`VIGIA_${name}_URL`, url])),
      VIGIA_DARKWEB_ENGINES: "ahmia",
      VIGIA_TOR_PROXY: `socks5h://127.0.0.1:${await freePort()}`,
      ...overrides,
    },
    `[sync]\nretry_waits_seconds = []\n[kb]\narchives_url = "${url}"\nfiles_url = "${url}"`,
  );
  const { status, json } = await runCli(["doctor", "--online", "--json"], env);
  const having = (wanted) => json.checks.filter((check) => check.status === wanted).map(({ name }) => name);
  return { status, having };
}

async function serving(handler) {
  const server = await listen(handler);
  onTestFinished(server.close);
  return server;
}

it("passes each service that answers as it should", async () => {
  const bodies = {
    "/": { data: [{ cve: ID, epss: "0.9", percentile: "1", date: "2026-01-01" }] },
    [`/cve/${ID}`]: {
      cveMetadata: { cveId: ID, state: "PUBLISHED", datePublished: "2021-12-10T00:00:00" },
      containers: { cna: {} },
    },
    "/known_exploited_vulnerabilities.json": kevBody([kevEntry(ID)]),
    "/nvdcve-2.0-modified.meta": `size:1\r\nsha256:${"A".repeat(64)}\r\n`,
    "/ecosystems.txt": "Go\nnpm\n",
  };
  const { url } = await serving((request, response) => {
    const body = bodies[request.url.split("?")[0]] ?? "";
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const standIns = {
    VIGIA_OSV_API_URL: await fakeOsvApi([osvRecord("DEMO-1", [affects("npm", "lodash", "0 <2.0.0")])]),
    VIGIA_SEARXNG_URL: await fakeSearxng([{ url: "https://a.example/" }]),
    VIGIA_AHMIA_URL: await fakeAhmia(),
    VIGIA_NVD_API_URL: await fakeNvdApi([nvdRecord(ID, "A flaw.")]),
  };
  for (const server of Object.values(standIns)) onTestFinished(() => server.close?.());
  const { having } = await doctor(
    url,
    Object.fromEntries(Object.entries(standIns).map(([name, server]) => [name, server.url])),
  );
  expect(having("ok")).toEqual(expect.arrayContaining([...SERVICES, ...KB_SOURCES.map(({ id }) => id)]));
  expect(having("off")).toContain("example.com");
});

it.each([
  ["a server error", 500, [...SERVICES, ...KB_SOURCES.map(({ id }) => id)]],
  ["JSON of another shape", 200, SERVICES.filter((name) => name !== "EPSS feed")],
])("fails each that gives %s", async (_, code, failing) => {
  const { url } = await serving((_request, response) => response.writeHead(code).end('{"something":"else"}'));
  const { status, having } = await doctor(url);
  expect(having("failed")).toEqual(expect.arrayContaining(failing));
  expect(status).toBe(4);
});
