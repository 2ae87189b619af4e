/** Environment variables and config.toml: which are read, what they accept, and what they then do. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { stringify } from "smol-toml";
import { onionHost } from "../fakes/ahmia.ts";
import { SAMPLE_FEEDS, writeFeeds } from "../fakes/cve-feeds.ts";
import { always, says, scripted } from "../fakes/scripted-model.ts";
import { fakeSocks } from "../fakes/socks.ts";
import { listen } from "../support/http.ts";
import { tempDir } from "../support/temp.ts";
import { type Fact, type Facts, fact, group, listed } from "./facts.ts";
import { writeAllFeeds } from "./feeds.ts";
import { forTest, type Installation, install, writeFiles } from "./installation.ts";

type Env = Record<string, string | undefined>;
type Configure = (env?: Env, config?: object) => Promise<Installation>;

/** Leaves out those that Node and libraries read for themselves. */
const OURS = /^(VIGIA_\w+|AWS_\w+|\w+_API_KEY|(HTTPS?|NO)_PROXY|XDG_DATA_HOME)$/i;

const CVE_URLS = ["nvd_api", "nvd_feeds", "cve_api", "epss_api", "epss_feeds", "kev_feeds"].map((api) => `${api}_url`);
const URL_VARIABLES = [...CVE_URLS, "osv_api_url", "osv_bucket_url", "searxng_url", "ahmia_url"].map(
  (name) => `VIGIA_${name.toUpperCase()}`,
);
const URL_KEYS = [
  ...CVE_URLS.map((key) => `cve.${key}`),
  ...["osv.api_url", "osv.bucket_url", "kb.archives_url", "kb.files_url", "darkweb.ahmia_url"],
  ...["searxng", "brave", "tavily", "wikipedia"].map((name) => `web.${name}_url`),
];

/** Each other key, with the ends of its range or all of its choices. STAND_IN and SOCKS become made-up servers. */
const VALUES: Record<string, unknown[]> = {
  version: [1],
  offline: [true, false],
  stale_after_hours: [0.001, 1_000_000],
  result_chars: [1000, 500_000],
  "server.host": ["127.0.0.1"],
  "server.port": [0, 65_535],
  "server.public_url": ["https://vigia.example"],
  "server.log_level": ["info", "warn", "error", "silent"],
  "server.shutdown_seconds": [0, 0.5, 3600],
  "sync.from": ["feeds", "STAND_IN"],
  "sync.every_hours": [0.01, 500],
  "sync.retry_waits_seconds": [[], [0, 0.5]],
  "osv.ecosystems": [[], ["npm", "PyPI"]],
  "web.search": [true, false],
  "darkweb.engines": [[], ["ahmia", "own"]],
  "darkweb.tor_proxy": ["SOCKS"],
  "darkweb.open_web_fallback": [true, false],
  "darkweb.ahmia_onion_url": [`http://${onionHost(1)}`],
  "darkweb.terms_file": ["terms.txt"],
  "darkweb.indexes.0.name": ["own"],
  "darkweb.indexes.0.url": [`http://${onionHost(2)}/?q={query}`],
  "darkweb.indexes.0.open_web_url": ["STAND_IN"],
  ...each(["entry", "link", "title", "snippet", "address", "sponsored", "no_results"], "darkweb.indexes.0.", ["li"]),
  ...each(["max_query_chars", "max_query_words"], "darkweb.indexes.0.", [1, 10_000]),
  "files.sandbox": ["gvisor", "bubblewrap", "system", "process"],
  "files.max_upload_mb": [0.01, 4096],
  "files.keep_hours": [0.01, 100_000],
  "files.max_uploads_per_user": [1, 1_000_000],
  "files.parsers_at_once": [1, 256],
  "files.parser_memory_mb": [128, 65_536],
  "files.parser_seconds": [0.5, 3600],
  "models.default": ["own"],
  "models.candidates": [[], ["STAND_IN"]],
  "models.providers.own.url": ["STAND_IN"],
  "models.providers.own.api": ["chat", "responses", "messages"],
  "models.providers.own.key_env": ["OWN_KEY"],
  "models.catalogue.own.provider": ["own"],
  "models.catalogue.own.upstream_name": ["theirs"],
  "models.catalogue.own.context_tokens": [256, 10_000_000],
  "models.catalogue.own.max_output_tokens": [1, 10_000_000],
  ...each(["tools", "reasoning"], "models.catalogue.own.", [true, false]),
  ...each(["input", "cached_input", "cache_write", "output"], "models.catalogue.own.prices.", [0, 0.5, 100_000]),
  "chat.instructions": ["Be brief."],
  "agent.max_steps": [2, 1000],
  "agent.command_minutes": [0.01, 1440],
  "agent.hide_env": [[], ["OWN_KEY"]],
};

function each(names: string[], prefix: string, values: unknown[]) {
  return Object.fromEntries(names.map((name) => [prefix + name, values]));
}

export async function settings(): Promise<Facts> {
  const readsFile = join(writeFiles(tempDir(), { reads: "" }), "reads");
  const noteReads = `import { appendFileSync } from "node:fs";
    const names = new Set();
    process.env = new Proxy(process.env, { get: (env, name) => (names.add(String(name)), env[name]) });
    process.on("exit", () => appendFileSync(${JSON.stringify(readsFile)}, [...names, ""].join("\\n")));`;
  const configure: Configure = async (env = {}, config = {}) => {
    const vigia = await install(env, ["--import", `data:text/javascript,${encodeURIComponent(noteReads)}`]);
    writeFiles(vigia.home, { "config.toml": stringify(nested(config)), "terms.txt": "" });
    return vigia;
  };

  const [accepts, refuses, ...effects] = await Promise.all(
    [accepted, refused, addresses, models, server, mirrors, stores].map((observe) => observe(configure)),
  );
  const reads = readFileSync(readsFile, "utf8").split("\n");
  return {
    "variables that are read": listed(new Set(reads.filter((name) => OURS.test(name)))),
    "config.toml accepts": group(accepts),
    "a key that is not known": group(refuses),
    effects: group(Object.assign({}, ...effects)),
  };
}

/** "a.0.b" is the key b in the first table of the list a. */
function nested(flat: object): object {
  const config = {};
  for (const [key, value] of Object.entries(flat)) {
    const names = key.split(".");
    let table = config;
    for (const [index, name] of names.slice(0, -1).entries())
      table = table[name] ??= names[index + 1] === "0" ? [] : {};
    table[names.at(-1)!] = value;
  }
  return config;
}

/** Stands in for any outside service. It knows nothing, and keeps all that it is sent. */
async function standIn() {
  let heard = "";
  const service = await forTest(
    listen(async (request, response) => {
      const body = await text(request);
      heard += `${request.url} ${JSON.stringify(request.headers)} ${body}\n`;
      response.writeHead(404).end();
    }),
  );
  return { url: service.url, heard: (words: string) => heard.includes(words) };
}

const effect = (does: string, isSeen: boolean): Fact => fact(isSeen ? does : "has no such effect");

/** What `vigia doctor`, which reads every table but [cve], has against the file. */
async function complaints(vigia: Installation): Promise<string[]> {
  const { error, checks = [] } = await vigia.json("doctor");
  const aboutTheFile = checks.filter(({ status, detail }) => status === "failed" && detail.includes("config.toml"));
  return error ? [error.message] : aboutTheFile.map(({ detail }) => detail);
}

async function accepted(configure: Configure): Promise<Facts> {
  const [service, socks] = [await standIn(), await forTest(fakeSocks({}))];
  const all = Object.entries({ ...VALUES, ...each(URL_KEYS, "", ["STAND_IN"]) });
  const rounds = Array.from({ length: Math.max(...all.map(([, values]) => values.length)) }, async (_, round) => {
    const config = JSON.stringify(
      Object.fromEntries(all.map(([key, values]) => [key, values[round] ?? values.at(-1)])),
    );
    const real = config.replaceAll("STAND_IN", service.url).replaceAll("SOCKS", socks.url);
    return complaints(await configure({}, JSON.parse(real)));
  });
  const faults = new Set((await Promise.all(rounds)).flat());
  const keys = all.map(([key, values]) => [key, fact(`takes ${values.map((one) => JSON.stringify(one)).join("|")}`)]);
  return { "all of these": fact([...faults].join(" ") || "without complaint", Object.fromEntries(keys)) };
}

/** Shows that each table is still checked, without which its being accepted would mean nothing. */
async function refused(configure: Configure): Promise<Facts> {
  // Of the tables that begin these lists, doctor reports only the first that is wrong.
  const rounds = [
    [""],
    ["server.", "kb.", "web.", "darkweb.", "files.", "models."],
    ["sync."],
    ["chat.", "osv."],
    ["agent."],
  ];
  const facts = rounds.map(async (tables) => {
    const keys = tables.map((table) => `${table}xyzzy_${table.slice(0, -1)}`);
    const said = (await complaints(await configure({}, Object.fromEntries(keys.map((key) => [key, "a"]))))).join();
    return keys.map((key, at) => [`${tables[at]}xyzzy`, effect("is refused", said.includes(key.split(".").at(-1)!))]);
  });
  return Object.fromEntries((await Promise.all(facts)).flat());
}

/** Each address gets a path of its own, and `doctor --online` sends every service one request. */
async function addresses(configure: Configure): Promise<Facts> {
  const [service, socks] = [await standIn(), await forTest(fakeSocks({}))];
  const at = (names: string[]) => Object.fromEntries(names.map((name) => [name, `${service.url}/${name}`]));
  const keys = ["NVD_API_KEY", "BRAVE_API_KEY", "TAVILY_API_KEY"];
  const common = { "sync.retry_waits_seconds": [] };
  const installations = [
    configure(
      {
        ...at(URL_VARIABLES),
        ...Object.fromEntries(keys.map((name) => [name, `the-${name}`])),
        VIGIA_DARKWEB_ENGINES: "ahmia",
        VIGIA_TOR_PROXY: socks.url,
      },
      { ...common, ...at(["web.brave_url", "web.tavily_url"]), "darkweb.ahmia_onion_url": `http://${onionHost(1)}` },
    ),
    configure(
      {},
      {
        ...common,
        ...at(URL_KEYS),
        "darkweb.engines": ["ahmia"],
        "darkweb.tor_proxy": socks.url,
        "darkweb.ahmia_onion_url": `http://${onionHost(2)}`,
      },
    ),
    // Wikipedia is asked only where no provider was chosen.
    configure({}, at(["web.wikipedia_url"])),
  ];
  await Promise.all(installations.map(async (vigia) => (await vigia).run("doctor --online")));
  const reaches = (site: number) => effect("leads to the index", socks.asked.includes(onionHost(site)));
  return {
    ...Object.fromEntries(
      [...URL_VARIABLES, ...URL_KEYS].map((name) => [name, effect("is asked", service.heard(`/${name}`))]),
    ),
    ...Object.fromEntries(keys.map((name) => [name, effect("is sent", service.heard(`the-${name}`))])),
    "VIGIA_DARKWEB_ENGINES with VIGIA_TOR_PROXY": reaches(1),
    "darkweb.engines with tor_proxy and ahmia_onion_url": reaches(2),
  };
}

async function models(configure: Configure): Promise<Facts> {
  const [model, service] = [await forTest(scripted(always(says("Done.")))), await standIn()];
  const listing = async (env: Env, config = {}) => (await (await configure(env, config)).json("models")).data ?? [];
  const facts: Facts = {};
  for (const api of ["chat", "responses", "messages"]) {
    const env = { VIGIA_MODEL_URL: model.url, VIGIA_MODEL: "named", VIGIA_MODEL_KEY: "the-key", VIGIA_MODEL_API: api };
    await (await configure(env)).run("-p Hello");
    const { dialect, body, headers } = model.requests.at(-1) ?? {};
    facts[`VIGIA_MODEL_URL, _MODEL, _KEY and _API=${api}`] = fact(
      `asks ${body?.model} in ${dialect} with ${JSON.stringify(headers)?.match(/the-key/)}`,
    );
  }

  const found = async (env: Env, config = {}) => effect("finds a model", (await listing(env, config)).length === 1);
  facts.VIGIA_MODEL_CANDIDATES = await found({ VIGIA_MODEL_CANDIDATES: model.url });
  await listing(
    { OPENAI_API_KEY: "the-OPENAI_API_KEY", ANTHROPIC_API_KEY: "the-ANTHROPIC_API_KEY", OWN: "the-key_env" },
    {
      "models.providers": {
        openai: { url: service.url },
        anthropic: { url: service.url },
        own: { url: service.url, key_env: "OWN" },
      },
    },
  );
  for (const name of ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "key_env"]) {
    facts[name] = effect("is sent", service.heard(`the-${name}`));
  }

  const prices = { input: 1, cached_input: 2, cache_write: 3, output: 4 };
  const [{ id, dialect, context_tokens, max_output_tokens, tools, prices: shown } = {} as any] = await listing(
    {},
    {
      "models.default": "second",
      "models.providers.own": { url: model.url, api: "messages" },
      "models.catalogue.first": { provider: "own" },
      "models.catalogue.second": {
        provider: "own",
        context_tokens: 9000,
        max_output_tokens: 900,
        tools: false,
        prices,
      },
    },
  );
  const ownPrices = Object.keys(prices).map((name) => shown?.[name]);
  facts["models.default and catalogue"] = fact(
    [id, dialect, context_tokens, max_output_tokens, tools, ownPrices].join(" "),
  );
  return facts;
}

async function server(configure: Configure): Promise<Facts> {
  const model = await forTest(scripted(always(says("Done."))));
  const link = async (env: Env, config = {}) =>
    fact(`links to ${URL.parse((await (await configure(env, config)).json("sign-in")).sign_in_url)?.origin}`);
  const config = { "chat.instructions": "Mention quinces.", "server.log_level": "silent" };
  const running = await (await configure({ ...model.env, VIGIA_LOG_LEVEL: "info" }, config)).serve("ana");
  await running.chat({ text: "Hello." });
  const { user } = await (await configure({ VIGIA_URL: running.url, VIGIA_API_KEY: running.key })).json("whoami");
  const userHome = tempDir();
  const homeless = { VIGIA_HOME: undefined, HOME: userHome, XDG_DATA_HOME: join(userHome, "data") };
  const { home } = await (await configure(homeless)).json("whoami");
  const usual = process.platform === "darwin" ? "Library/Application Support/vigia" : "data/vigia";
  return {
    "HOME and XDG_DATA_HOME": effect("place the data", home === join(userHome, usual)),
    "VIGIA_URL and VIGIA_API_KEY": effect("lead to that server", user === "ana"),
    "chat.instructions": effect("reach the model", JSON.stringify(model.requests).includes("Mention quinces.")),
    VIGIA_LOG_LEVEL: effect("wins over the file", (await running.stop()).stderr.includes('"level":"info"')),
    "no address": await link({}),
    "server.host and port": await link({}, { "server.host": "localhost", "server.port": 7000 }),
    "server.public_url": await link({}, { "server.public_url": "https://file.example" }),
    VIGIA_PUBLIC_URL: await link({ VIGIA_PUBLIC_URL: "https://variable.example" }),
  };
}

async function mirrors(configure: Configure): Promise<Facts> {
  const hook = await standIn();
  const config = { "sync.from": writeFeeds(SAMPLE_FEEDS), stale_after_hours: 1e-9 };
  const vigia = await configure({ VIGIA_WATCH_WEBHOOK: hook.url }, config);
  await vigia.run("sync cve");
  writeFiles(vigia.cwd, { "vigia-stack.yaml": "keywords: [injection]\n" });
  const { sources = [] } = await vigia.json("watch");

  const feeds = await writeAllFeeds(SAMPLE_FEEDS, { PyPI: [], npm: [] });
  const loaded = async (env: Env, chosen = {}) => {
    const { steps = [] } = await (await configure(env, chosen)).json(`sync osv --from ${feeds}`);
    return fact(`loads ${steps.map(({ item }) => item)}`);
  };
  // Both are read without a request, so that a setting that had no effect would still reach nothing.
  const readerIsOff = async (env: Env, file = {}) => {
    const { checks = [] } = await (await configure(env, file)).json("doctor");
    return effect("turns the page reader off", checks.find(({ name }) => name === "Page reader")?.status === "off");
  };
  return {
    VIGIA_HOME: effect("holds the mirrors", existsSync(join(vigia.home, "mirrors"))),
    "sync.from and stale_after_hours": fact(`make NVD ${sources.find(({ name }) => name === "nvd")?.status}`),
    VIGIA_WATCH_WEBHOOK: effect("is sent the news", hook.heard("CVE-2024-1001")),
    "VIGIA_OSV_ECOSYSTEMS=npm": await loaded({ VIGIA_OSV_ECOSYSTEMS: "npm" }),
    'osv.ecosystems = ["PyPI"]': await loaded({}, { "osv.ecosystems": ["PyPI"] }),
    VIGIA_OFFLINE: await readerIsOff({}),
    offline: await readerIsOff({ VIGIA_OFFLINE: undefined }, { offline: true }),
  };
}

async function stores(configure: Configure): Promise<Facts> {
  const bucket = await standIn();
  const aws = { AWS_ACCESS_KEY_ID: "the-id", AWS_SESSION_TOKEN: "the-token", AWS_REGION: "the-region" };
  const s3 = { ...aws, AWS_SECRET_ACCESS_KEY: "secret", VIGIA_S3_URL: `${bucket.url}/the-bucket` };
  await (await configure(s3)).run("doctor");
  // Without keys this is refused, but only after AWS_ENDPOINT_URL has been read.
  await (await configure({ VIGIA_S3_URL: "s3://the-bucket", AWS_ENDPOINT_URL: bucket.url })).run("backup");
  // The stand-in is no PostgreSQL, so the command fails if it goes there.
  const database = await configure({ VIGIA_DATABASE_URL: `${bucket.url.replace("http", "postgres")}/vigia` });
  const { status } = await database.run("keys list");
  const analyst = await configure({}, { "files.sandbox": "gvisor" });
  writeFiles(analyst.cwd, { "a.txt": "A note." });
  return {
    VIGIA_S3_URL: effect("is asked", bucket.heard("/the-bucket")),
    ...Object.fromEntries(Object.entries(aws).map(([name, value]) => [name, effect("is sent", bucket.heard(value))])),
    VIGIA_DATABASE_URL: effect("replaces SQLite", status === 4 && !existsSync(join(database.home, "users.db"))),
    VIGIA_SANDBOX: effect("wins over the file", (await analyst.json("analyze a.txt")).sandbox === "process"),
  };
}
