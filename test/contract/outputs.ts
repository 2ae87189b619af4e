/** What real command lines print for programs, and the status with which they exit. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect } from "vitest";
import { kevEntry, SAMPLE_FEEDS, writeFeeds } from "../fakes/cve-feeds.ts";
import { calls, fails, hangs, says, scripted, stops, thinks } from "../fakes/scripted-model.ts";
import { zip } from "../samples/archives.ts";
import { eml, pdf } from "../samples/documents.ts";
import { elf } from "../samples/executables.ts";
import { listen } from "../support/http.ts";
import { type Fact, type Facts, fact, group } from "./facts.ts";
import { REQUIREMENTS, RUNBOOK, writeAllFeeds } from "./feeds.ts";
import { forTest, type Installation, install, writeFiles } from "./installation.ts";
import { seen, seenByType } from "./shapes.ts";

/** A string is a command line. In a pair, the first is what to record in place of a line that differs each time. */
type Line = string | [shown: string, real: string];

/** Each job has an installation of its own, and its lines run in order. */
export async function outputs(): Promise<Facts> {
  const jobs = { spellings, research, files, accounts, engagement, agent };
  const done = Object.entries(jobs).map(async ([name, job]) => [name, group(await job())]);
  return Object.fromEntries(await Promise.all(done));
}

function outcome({ status, stdout }: { status: number; stdout: string }): Fact {
  return fact(`exits ${status}`, stdout.startsWith("{") ? { JSON: seen(JSON.parse(stdout)) } : {});
}

async function outcomes(vigia: Installation, ...lines: Line[]): Promise<Facts> {
  const facts: Facts = {};
  for (const line of lines) {
    const [shown, real] = typeof line === "string" ? [line, line] : line;
    facts[shown] = outcome(await vigia.run(real));
  }
  return facts;
}

async function spellings(): Promise<Facts> {
  const vigia = await install();
  const closed = (await install()).start(`sync --from ${await writeAllFeeds()}`);
  closed.child.stdout.destroy();
  const whenClosed = outcome(await closed.ended);
  return {
    ...(await outcomes(vigia, "version --json", "--json version", "--version --json", "-V --json", "-v --json")),
    ...(await outcomes(vigia, "help", "help cve", "docter --json", "version --xyzzy --json", "engage --json")),
    ...(await outcomes(vigia, "doctor --json", "whoami --json", "models --json", "cve CVE-2024-1001 --json")),
    "sync, with its output closed": whenClosed,
  };
}

async function research(): Promise<Facts> {
  const posted: unknown[] = [];
  const hook = await forTest(
    listen(async (request, response) => {
      posted.push(await json(request));
      response.end();
    }),
  );
  const vigia = await install();
  writeFiles(vigia.cwd, {
    "requirements.txt": REQUIREMENTS,
    "clean/requirements.txt": "demo==2.0\n",
    "npm/package-lock.json": '{"lockfileVersion":3,"packages":{"node_modules/left":{"version":"1.0.0"}}}',
    "accepted.toml": '[[ignore]]\nid = "DEMO-4"\npackage = "accepted"\nreason = "Unused."\nexpires = 2999-01-01\n',
    "stack.yaml":
      "format: 1\nproducts: [acme:gateway@2.4, { product: desk, version: '9.0' }]\n" +
      "keywords: [traversal]\npaths: [requirements.txt]\nepss_jump: 0.2\n",
    "broken.yaml": "paths: [absent.txt]\n",
    "runbooks/quince.md": RUNBOOK,
    "broken/kev/known_exploited_vulnerabilities.json": "{",
  });
  const feeds = await writeAllFeeds();
  const later = writeFeeds({
    epss: { ...SAMPLE_FEEDS.epss, "CVE-2024-1002": 0.9 },
    kev: [...SAMPLE_FEEDS.kev!, kevEntry("CVE-2024-1002")],
  });
  const audit = "audit requirements.txt --ignore accepted.toml";
  const facts = await outcomes(
    vigia,
    ["sync --from FEEDS --json", `sync --from ${feeds} --json`],
    "cve CVE-2024-1001 --all --json",
    "cve CVE-2024-1001 CVE-2024-1003 CVE-2024-9999 --json",
    "cve nonsense --json",
    "cve search allows --limit 20 --json",
    "cve search --vendor acme --kev --min-epss 50%",
    "cve search --product acme:gateway --at 2.4 --json",
    "advisory PyPI demo 1.0 --json",
    "advisory pkg:pypi/odd@1.0 --json",
    `${audit} --json`,
    `${audit} --format sarif`,
    "audit clean --format json",
    "audit requirements.txt --fail-on none",
    "audit requirements.txt --fail-on moderate",
    "audit npm",
    "audit absent.txt --json",
    "kb add runbooks --name quince --licence CC0-1.0 --json",
    "kb search password --json",
    "kb quince --json",
    "kb read T1059.001 --json",
    "kb read CWE-79 --from 2 --limit 1 --json",
    "kb read T0000 --json",
    "kb sources --json",
    "kb sources owasp-cheatsheets --json",
    "kb remove quince --json",
    "watch init --json",
    ["watch stack.yaml --webhook URL --json", `watch stack.yaml --webhook ${hook.url} --json`],
    ["sync cve --from LATER --json", `sync cve --from ${later} --json`],
    "watch stack.yaml --dry-run --format json",
    "watch broken.yaml --json",
  );
  const csv = await vigia.run(`${audit} --format csv`);
  const [columns, ...rows] = csv.stdout.trim().split("\r\n");
  const statuses = rows.map((row) => ({ status: row.split(",")[0] }));
  return {
    ...facts,
    [`${audit} --format csv`]: fact(`exits ${csv.status}`, {
      ...Object.fromEntries(columns.split(",").map((name, index) => [`column ${index + 1}`, fact(name)])),
      rows: seen(...statuses),
    }),
    "the webhook's body": seen(...posted),
    ...(await outcomes(vigia, "sync cve --from broken --json")),
  };
}

async function files(): Promise<Facts> {
  const vigia = await install();
  writeFiles(vigia.home, { "config.toml": "[files]\nmax_upload_mb = 0.1\n" });
  writeFiles(vigia.cwd, {
    tool: elf(),
    "bundle.zip": zip({
      "note.txt": "See https://acme.example/a and 203.0.113.9.",
      "invoice.pdf.exe": elf(),
      "a.pdf": pdf("A page."),
    }),
    "a.eml": eml({ From: "a@acme.example", To: "b@acme.example", "Reply-To": "c@other.example", Subject: "Hello" }),
    "secret.txt": "https://ana:made-up-Passw0rd@files.example/\n",
    "dot.gif": Buffer.from("474946383961010001000000003b", "hex"),
    "large.txt": "a".repeat(200_000),
  });
  return outcomes(
    vigia,
    "analyze tool --json",
    "analyze tool --disassemble --json",
    "analyze bundle.zip --json",
    "analyze bundle.zip --text --json",
    "analyze a.eml --json",
    "analyze secret.txt --json",
    "analyze dot.gif --json",
    "analyze large.txt --json",
    "analyze absent --json",
  );
}

async function accounts(): Promise<Facts> {
  const [vigia, client] = [await install(), await install()];
  const { id } = await vigia.json("keys create old --user ana");
  const server = await vigia.serve("ana");
  const facts = {
    ...(await outcomes(
      vigia,
      "keys create ci --json",
      ["keys revoke ID --json", `keys revoke ${id} --json`],
      "keys list --json",
      "keys --json",
      "users set ana --budget 12.5 --rate 30 --json",
      "users disable ana --json",
      "users list --json",
      "users enable ana --json",
      "users --json",
      "sign-in --json",
    )),
    ...(await outcomes(
      client,
      ["login URL --key WRONG --json", `login ${server.url} --key wrong --json`],
      ["login URL --key KEY --json", `login ${server.url} --key ${server.key} --json`],
      "whoami --json",
      "logout --json",
    )),
    "serve --json, until SIGTERM": outcome(await server.stop()),
    ...(await outcomes(vigia, "backup saved.tar.gz --json", "restore saved.tar.gz --json")),
    ...(await outcomes(vigia, "restore saved.tar.gz --replace --json")),
  };
  // No input leads to a bug on purpose, so a table is taken away behind the program's back.
  const db = new DatabaseSync(join(vigia.home, "users.db"));
  db.exec("alter table credentials rename to mislaid");
  db.close();
  return { ...facts, ...(await outcomes(vigia, ["keys list --json, meeting a bug", "keys list --json"])) };
}

async function engagement(): Promise<Facts> {
  const model = await forTest(scripted());
  const vigia = await install(model.env);
  const facts = await outcomes(
    vigia,
    ["engage status --json, with none active", "engage status --json"],
    "engage start acme --scope a.test --exclude x.a.test --authorized-by Ana --until 2999-01-01 --json",
    "engage scope --add b.test --authorized-by Ana --json",
    "engage status --json",
    "engage check a.test --json",
    "engage check a.test c.test --json",
    "engage note Begun --json",
  );
  model.script(calls("write", { path: "a.txt", content: "A\n" }), calls("bash", { command: "echo" }), says("Done."));
  await vigia.run("-p Write --mode auto-edit");
  Object.assign(facts, await outcomes(vigia, "engage end --json", "engage list --json", "engage verify --json"));
  const log = await vigia.json("engage log");
  const { log: path } = await vigia.json("engage verify");
  writeFiles(vigia.cwd, { [basename(path)]: readFileSync(path, "utf8").replace("Begun", "Forged") });
  return {
    ...facts,
    "engage log --json": group({ JSON: seen({ ...log, data: [] }), "its data": seenByType(log.data) }),
    ...(await outcomes(vigia, "engage export report.md --json", [
      "engage verify FORGED --json",
      `engage verify ${basename(path)} --json`,
    ])),
  };
}

async function agent(): Promise<Facts> {
  const model = await forTest(scripted());
  const vigia = await install(model.env);
  const prices = "prices = { input = 1, output = 2 }\nmax_output_tokens = 1000\ntools = true";
  writeFiles(vigia.home, { "config.toml": `[models.catalogue.scripted]\nprovider = "vllm"\n${prices}\n` });
  await vigia.run(`sync cve --from ${writeFeeds(SAMPLE_FEEDS)}`);
  await vigia.run("users set operator --budget 100");
  model.script(
    [thinks("Look."), calls("cve_lookup", { id: "CVE-2024-1001" }), calls("cve_lookup", { id: "CVE-2024-9999" })],
    [says("CVE-2024-1001 is in KEV. CVE-2024-1001 has a CVSS score of 5.0. See CVE-2020-1234."), stops("length")],
    says("Yes."),
    fails(400),
    hangs(),
  );
  const facts = await outcomes(vigia, "-p Exploited? --json", "Is that so? --resume --json");
  Object.assign(facts, await outcomes(vigia, ["-p TEXT --json, when the model fails", "-p Again --json"]));
  const asked = model.requests.length;
  const { child, ended } = vigia.start("-p Wait --json");
  await Promise.race([expect.poll(() => model.requests.length).toBeGreaterThan(asked), once(child, "close")]);
  child.kill("SIGINT");
  return {
    ...facts,
    "-p TEXT --json, until SIGINT": outcome(await ended),
    ...(await outcomes(vigia, "models --json", "usage --json")),
  };
}
