import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll } from "vitest";
import { advisoriesPart } from "../../src/app/advisories.ts";
import { fakeAhmia, onionHost } from "../fakes/ahmia.ts";
import { loadCves, nvdRecord, SAMPLE_FEEDS, scored } from "../fakes/cve-feeds.ts";
import { kbFeeds, syncKb } from "../fakes/kb-feeds.ts";
import { scripted } from "../fakes/scripted-model.ts";
import { fakeSearxng } from "../fakes/searxng.ts";
import { zip } from "../samples/archives.ts";
import { testEnv } from "../support/app.ts";
import { freePort } from "../support/http.ts";
import { startVigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";

/** Would change the page's title, or fetch from elsewhere, if any of it became markup. */
export const MARKUP = `<img src="https://elsewhere.example/a.png" onerror="document.title='ran'"><b>bold</b>`;

export const ONION_URL = `http://${onionHost(7)}/acme`;

export const LOCKFILE = JSON.stringify({
  lockfileVersion: 3,
  packages: {
    "node_modules/gateway-client": { version: "1.2.0" },
    "node_modules/harmless": { version: "1.0.0" },
    "node_modules/forked": { resolved: "git+https://git.example/forked.git" },
  },
});

export const MAIL = [
  'From: "ana@acme.example" <help@acme-login.example>',
  "To: luis@acme.example",
  "Subject: Your mailbox is full",
  "Authentication-Results: mx.acme.example; spf=fail",
  "MIME-Version: 1.0",
  "Content-Type: text/plain",
  "",
  "Sign in at https://acme-login.example/reset today.",
].join("\r\n");

const OVERFLOWS = Array.from({ length: 70 }, (_, index) => ({ id: `CVE-2023-${2000 + index}`, rank: index }));

const FEEDS = {
  ...SAMPLE_FEEDS,
  nvd: {
    ...SAMPLE_FEEDS.nvd,
    2023: OVERFLOWS.map(({ id, rank }) => nvdRecord(id, "A buffer overflow in Initech Router.", scored(3 + rank / 10))),
    2022: [
      nvdRecord("CVE-2022-3001", `Markup ${MARKUP}`, { references: [{ url: "javascript:document.title='ran'" }] }),
    ],
  },
  epss: { ...SAMPLE_FEEDS.epss, ...Object.fromEntries(OVERFLOWS.map(({ id, rank }) => [id, (rank + 1) / 1000])) },
};

const ADVISORY = {
  id: "GHSA-2222-3333-4444",
  aliases: ["CVE-2024-1001"],
  modified: "2024-03-02T10:00:00Z",
  summary: "Command injection in gateway-client",
  severity: [{ type: "CVSS_V3", score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" }],
  affected: [
    {
      package: { ecosystem: "npm", name: "gateway-client" },
      ranges: [{ type: "SEMVER", events: [{ introduced: "0" }, { fixed: "1.4.0" }] }],
    },
  ],
};

interface MoreData {
  kev?: unknown[];
  advisories?: unknown[];
}

/** Filled in before the suite's first test, and closed after its last. */
export function fullInstallation(more: MoreData = {}) {
  const installation = {} as Awaited<ReturnType<typeof start>>;
  beforeAll(async () => {
    Object.assign(installation, await start(more));
    return installation.close;
  });
  return installation;
}

/** A server with a little of every kind of data, two scripted models, a search engine and a dark-web index. */
async function start({ kev = [], advisories = [] }: MoreData) {
  const model = await scripted();
  const search = await fakeSearxng([
    { url: "https://acme.example/news", title: `News ${MARKUP}`, content: "Acme patched it." },
  ]);
  const index = await fakeAhmia([{ url: ONION_URL, title: "Acme notice", snippet: "A listing that names Acme." }]);
  const config = `
    [files]
    max_upload_mb = 1
    [models]
    default = "priced"
    providers.local = { url = "${model.url}" }
    catalogue.priced = { provider = "local", context_tokens = 131072, prices = { input = 2, output = 10 } }
    catalogue.small = { provider = "local", context_tokens = 12000 }`;
  const settings = {
    // Needs no program. The sandboxes have tests of their own.
    VIGIA_SANDBOX: "process",
    VIGIA_SEARXNG_URL: search.url,
    VIGIA_DARKWEB_ENGINES: "ahmia",
    VIGIA_AHMIA_URL: index.url,
    VIGIA_TOR_PROXY: `socks5h://127.0.0.1:${await freePort()}`,
  };
  const vigia = await startVigia(testEnv(settings, config));
  await loadCves(vigia.app, { ...FEEDS, kev: [...FEEDS.kev, ...kev] });
  await loadAdvisories(vigia.app, [ADVISORY, ...advisories]);
  await syncKb(vigia.app, { from: await kbFeeds() });
  return {
    ...vigia,
    model,
    async close() {
      for (const server of [vigia, model, search, index]) await server.close();
    },
  };
}

async function loadAdvisories(app, advisories): Promise<void> {
  const from = tempDir();
  const files = advisories.map((advisory) => [`${advisory.id}.json`, JSON.stringify(advisory)]);
  mkdirSync(join(from, "osv", "npm"), { recursive: true });
  writeFileSync(join(from, "osv", "ecosystems.txt"), "npm\n");
  writeFileSync(join(from, "osv", "npm", "all.zip"), zip(Object.fromEntries(files)));
  await (await app.use(advisoriesPart)).sync({ from, signal: new AbortController().signal, report() {} });
}
