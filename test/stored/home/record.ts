/** Makes a release's sample of a data folder, by using the built product. See home.test.ts. */
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { ADVISORIES, REQUIREMENTS, RUNBOOK, writeAllFeeds } from "../../contract/feeds.ts";
import { forTest, type Installation, install, writeFiles } from "../../contract/installation.ts";
import { fakeAhmia, md5, onionHost } from "../../fakes/ahmia.ts";
import { kevBody, kevEntry, nvdRecord, SAMPLE_FEEDS, scored, writeFeeds } from "../../fakes/cve-feeds.ts";
import { fakeNvdApi } from "../../fakes/cve-sources.ts";
import { KB_FILES } from "../../fakes/kb-feeds.ts";
import { calls, fails, says, scripted, stops, thinks } from "../../fakes/scripted-model.ts";
import { zip } from "../../samples/archives.ts";
import { eml, pdf } from "../../samples/documents.ts";
import { elf } from "../../samples/executables.ts";
import { upload } from "../../support/files.ts";
import { listen } from "../../support/http.ts";
import { inTerminal } from "../../support/pty.ts";
import { saveHome } from "./folder.ts";

type Model = Awaited<ReturnType<typeof scripted>>;

/** The log's hash chain covers the paths of commands and edits, so they are in a folder that every machine has. */
export const COMMANDS_FOLDER = "/var/tmp";
export const BANNED_SITE = onionHost(9);

/** So that the sample does not go stale, and its rejected upload is kept as long as any can be. */
const CONFIG = "version = 1\nstale_after_hours = 1000000\n\n[files]\nkeep_hours = 100000\n";

const PROJECT_FILES = {
  "requirements.txt": REQUIREMENTS,
  "vigia-stack.yaml": "format: 1\nproducts: [acme:gateway@2.4]\nkeywords: [traversal]\npaths: [requirements.txt]\n",
};

const { "cheatsheets/Docker_Security_Cheat_Sheet.md": _long, ...cheatSheets } = KB_FILES["owasp-cheatsheets"];
const FEEDS = {
  cves: { ...SAMPLE_FEEDS, date: "2025-03-07T00:00:00.000Z" },
  advisories: ADVISORIES,
  documents: { ...KB_FILES, "owasp-cheatsheets": cheatSheets },
};

const FROM_THE_CACHE = "cve CVE-2022-2001";
const FROM_THE_MIRRORS = [
  "cve CVE-2024-1001",
  "cve CVE-2024-1003",
  "cve search allows",
  "cve search sprocket",
  "cve search --kev --cwe CWE-78",
  "cve search --product acme:gateway --at 2.4",
  "cve search --product acme:gateway --at 2.4.1",
  "advisory PyPI demo 1.0",
  "advisory PyPI demo 2.0",
  "audit requirements.txt",
  "kb search pepper --source owasp-cheatsheets",
  "kb search scanner --tool nmap",
  "kb search quince --source runbooks",
  "kb read T1086",
  "kb read WSTG-INPV-05",
];

export async function record(sample: string): Promise<void> {
  const model = await forTest(scripted());
  const vigia = await install(model.env);
  writeFiles(vigia.home, { "config.toml": CONFIG, "darkweb-terms.txt": "# Never shown.\nforbidden quince\n" });
  writeFiles(vigia.cwd, { ...PROJECT_FILES, "runbooks/quince.md": RUNBOOK });

  await fillCache(vigia);
  const cached = await answers(vigia, [FROM_THE_CACHE]);
  await fillMirrors(vigia);
  const mirrored = await answers(vigia, FROM_THE_MIRRORS);
  const { key, replies } = await uploadAndChat(vigia, model);
  await workUnderEngagement(vigia, model);
  const logged = await answers(vigia, ["engage log"]);
  const { changes, not_checked, notes } = await vigia.json("watch");
  for (const reported of [changes, not_checked, notes]) expect(reported).not.toEqual([]);

  rmSync(sample, { recursive: true, force: true });
  saveHome(vigia.home, vigia.cwd, join(sample, "home"));
  writeFiles(join(sample, "project"), PROJECT_FILES);
  const pretty = (value: unknown) => `${JSON.stringify(value, null, 1)}\n`;
  writeFiles(sample, {
    "feeds.json": pretty(FEEDS),
    "expected.json": pretty({ cached, mirrored, logged, key, replies }),
  });
}

async function answers(vigia: Installation, lines: string[]) {
  const given = await Promise.all(lines.map((line) => vigia.json(line)));
  expect(given.filter(({ error }) => error)).toEqual([]);
  return Object.fromEntries(lines.map((line, index) => [line, given[index]]));
}

/** With no mirror yet, all three sources are asked, and their answers kept. */
async function fillCache({ env }: Installation): Promise<void> {
  const id = "CVE-2022-2001";
  const nvd = await fakeNvdApi([nvdRecord(id, "A flaw in a cached cog.", scored(7.5))]);
  const serving = (body: object) => forTest(listen((_, response) => response.end(JSON.stringify(body))));
  const epss = await serving({ data: [{ cve: id, epss: "0.25", percentile: "0.5", date: "2025-03-01" }] });
  const kev = await serving(kevBody([kevEntry(id)]));
  const online = { VIGIA_NVD_API_URL: nvd.url, VIGIA_EPSS_API_URL: epss.url, VIGIA_KEV_FEEDS_URL: kev.url };
  await (await install({ ...env, ...online })).run(FROM_THE_CACHE);
}

async function fillMirrors(vigia: Installation): Promise<void> {
  // A record this long is stored compressed.
  const references = Array.from({ length: 100 }, (_, at) => ({ url: `https://acme.example/${"a".repeat(200)}${at}` }));
  const long = writeFeeds({ nvd: { 2023: [nvdRecord("CVE-2023-1001", "A flaw in a sprocket.", { references })] } });
  await answers(vigia, [`sync --from ${await writeAllFeeds(FEEDS.cves, FEEDS.advisories, FEEDS.documents)}`]);
  await answers(vigia, [`sync cve --from ${long}`]);
  await answers(vigia, ["kb add runbooks"]);
}

async function uploadAndChat({ env }: Installation, model: Model) {
  const ahmia = await forTest(fakeAhmia([{ url: `http://${onionHost(1)}/` }]));
  ahmia.state.banned = md5(BANNED_SITE);
  const vigia = await install({ ...env, VIGIA_DARKWEB_ENGINES: "ahmia", VIGIA_AHMIA_URL: ahmia.url });
  const server = await vigia.serve("ana");
  const bundle = zip({
    "note.txt": "The word is marmalade. See https://acme.example/a",
    "invoice.pdf.exe": elf(),
    "inner.zip": zip({ "page.pdf": pdf("A page.") }),
  });
  const files = [
    await upload(server, "requirements.txt", REQUIREMENTS),
    await upload(server, "bundle.zip", bundle),
    await upload(server, "a.eml", eml({ From: "a@acme.example", "Reply-To": "b@other.example", Subject: "Hello" })),
  ];
  const rejected = await upload(server, "bomb.zip", zip([{ name: "zeros", content: Buffer.alloc(4_000_000) }]));
  expect(rejected.status).toBe("rejected");

  model.script(
    [
      thinks("The lockfile first."),
      calls("dependency_audit", { file_id: files[0].id }),
      calls("cve_lookup", { id: "CVE-2024-1001" }),
      calls("cve_lookup", { id: "CVE-2024-9999" }),
      calls("archive_list", { file_id: files[1].id }),
      calls("darkweb_search", { query: "acme" }),
    ],
    [says("CVE-2024-1001 is in KEV. CVE-2024-1001 has a CVSS score of 5.0. See CVE-2020-1234."), stops("length")],
    fails(400),
  );
  const file_ids = files.map(({ id }) => id);
  const { body: turn, conversation } = await server.chat({ text: "Try the dark web.", web: true, cve: true, file_ids });
  await server.api(`${conversation}/messages`, { json: { text: "And then?" } });

  const paths = [
    conversation,
    ...turn.tool_calls.map(({ id }) => `${conversation}/evidence/${id}`),
    ...[...files, rejected].map(({ id }) => `/v1/files/${id}`),
    `/v1/files/${files[1].id}/text`,
  ];
  const replies = {};
  for (const path of paths) {
    const { status, body, text } = await server.api(path);
    expect(status, text).toBe(200);
    replies[path] = body;
  }
  await server.stop();
  return { key: server.key, replies };
}

async function workUnderEngagement(vigia: Installation, model: Model): Promise<void> {
  await answers(vigia, ["engage start acme --scope acme.example --exclude mail.acme.example --authorized-by owner"]);
  for (const line of ["scope --add 192.0.2.0/24", "check other.example", "note Begun"]) {
    await answers(vigia, [`engage ${line}`]);
  }

  model.script(
    [calls("dependency_audit", { path: "requirements.txt" }), calls("read", { path: "absent.txt" })],
    says("Upgrade demo."),
  );
  await vigia.run("-p Audit");

  const note = `vigia-sample-${randomUUID()}.txt`;
  onTestFinished(() => rmSync(join(COMMANDS_FOLDER, note), { force: true }));
  model.script(
    calls("bash", { command: "echo approved" }),
    calls("bash", { command: "echo declined" }),
    calls("write", { path: note, content: "A note.\n" }),
    says("Finished."),
    says("The summary."),
  );
  const terminal = await inTerminal([], vigia.env, COMMANDS_FOLDER);
  for (const [shown, typed] of [
    ["/help", "Say two words"],
    ["[N]o: ", "y"],
    ["[N]o: ", "n"],
    ["[N]o: ", "y"],
    ["Finished.", "/compact"],
    ["Compacted", "/exit"],
  ]) {
    await terminal.shows(shown);
    terminal.type(`${typed}\r`);
  }
  await terminal.ended;
}
