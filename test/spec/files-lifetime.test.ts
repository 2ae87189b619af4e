import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { sql } from "kysely";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { createApp } from "../../src/app/app.ts";
import { filesPart } from "../../src/app/files.ts";
import { verbatim } from "../../src/core/message.ts";
import { unavailable } from "../../src/core/problem.ts";
import { directCaller } from "../../src/tools/direct-caller.ts";
import { testApp, testEnv } from "../support/app.ts";
import { built } from "../support/build.ts";
import { runCli, startCli } from "../support/cli.ts";
import { filesHolding, LACKS_NAMESPACES, upload } from "../support/files.ts";
import { describeWith, sharedPath } from "../support/needs.ts";
import { startVigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";
import { until } from "../support/until.ts";

const HOUR_MS = 3_600_000;
const caller = directCaller("operator", [], new AbortController().signal);

afterEach(() => void vi.useRealTimers());

async function started(env, options?) {
  const vigia = await startVigia(env, options);
  onTestFinished(vigia.close);
  return vigia;
}

/** Moves the clock on, and lets it run. */
function later(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms, shouldAdvanceTime: true });
}

describe("expiry", () => {
  it("ends an upload after a day, and an attachment never", async () => {
    const vigia = await started(testEnv({ VIGIA_SANDBOX: "process" }));
    const { files } = await vigia.app.use(filesPart);
    const [loose, attached] = [await upload(vigia, "a.txt", "mayfly"), await upload(vigia, "b.txt", "tortoise")];
    const conversation = (await vigia.api("/chat/conversations", { json: {} })).body.id;
    await files.attach("operator", conversation, [attached.id]);
    const status = async ({ id }) => (await vigia.api(`/v1/files/${id}`)).status;

    later(23.9 * HOUR_MS);
    expect(await status(loose)).toBe(200);
    later(0.2 * HOUR_MS);
    expect([await status(loose), await status(attached)]).toEqual([404, 200]);
    await expect(files.attach("operator", conversation, [loose.id])).rejects.toMatchObject({ code: "not_found" });
    await files.tidy();
    expect(filesHolding(vigia, "mayfly")).toEqual([]);
  });

  it("follows the settings for how long and how many", async () => {
    const config = "[files]\nkeep_hours = 2\nmax_uploads_per_user = 1";
    const vigia = await started(testEnv({ VIGIA_SANDBOX: "process" }, config));
    const { created_at, expires_at } = await upload(vigia, "a.txt", "a");
    expect((Date.parse(expires_at) - Date.parse(created_at)) / HOUR_MS).toBeCloseTo(2);
    expect((await upload(vigia, "b.txt", "b")).error.rule).toBe("too_many_uploads");
  });
});

describe("a server that is killed during a parse", () => {
  /** Its sandbox is a script that never starts the parser, so the kill is sure to come in the middle. */
  async function killedWith(names) {
    const PATH = tempDir();
    writeFileSync(join(PATH, "bwrap"), "#!/bin/sh\nexec /bin/sleep 60", { mode: 0o755 });
    const env = testEnv({ VIGIA_SANDBOX: "process" }, "[files]\nparsers_at_once = 1");
    const { key } = (await runCli(["keys", "create", "test", "--json"], env)).json;
    const args = ["serve", "--port", "0", "--no-sync", "--json"];
    const { child, output, ended } = await startCli(args, { ...env, PATH, VIGIA_SANDBOX: "bubblewrap" });
    onTestFinished(() => void child.kill("SIGKILL"));
    const { url } = await vi.waitFor(() => JSON.parse(output.stdout), 60_000);
    const ids = [];
    for (const name of names) {
      const headers = { authorization: `Bearer ${key}`, "x-file-name": name };
      ids.push((await (await fetch(`${url}/v1/files`, { method: "POST", headers, body: name })).json()).id);
    }
    child.kill("SIGKILL");
    await ended;
    return { env, ids };
  }

  it("finishes the file after a restart, however late, or rejects it if its bytes are gone", async () => {
    const { env, ids } = await killedWith(["kept.txt", "lost.txt", "queued.txt"]);
    const incoming = join(env.VIGIA_HOME, "files", "incoming");
    rmSync(join(incoming, ids[1]));
    const stale = join(env.VIGIA_HOME, "tmp", "files", "sandbox-stale");
    mkdirSync(stale, { recursive: true });
    utimesSync(stale, 0, 0);

    writeFileSync(join(incoming, "file_cut_off"), "never acknowledged");

    later(10 * HOUR_MS);
    const vigia = await started(env);
    await vi.waitFor(async () => {
      expect((await vigia.api("/v1/files")).body.data).toMatchObject([
        { status: "ready" },
        { status: "rejected", rule: "interrupted" },
        { status: "ready" },
      ]);
      expect(readdirSync(incoming)).toEqual([]);
      expect(readdirSync(join(stale, ".."))).not.toContain("sandbox-stale");
    }, 60_000);
    expect((await vigia.api(`/v1/files/${ids[0]}/text`)).body.text).toBe("kept.txt");
  });
});

describe("a file store that fails", () => {
  async function installation() {
    const app = await testApp(testEnv({ VIGIA_SANDBOX: "process" }));
    onTestFinished(app.close);
    const { files } = await app.use(filesPart);
    const send = (text: string) => files.upload("operator", { name: "a.txt", bytes: [Buffer.from(text)] });
    return { files, send, blobs: await app.blobs(), db: await app.userDb() };
  }

  it("keeps an upload waiting for longer than ten deaths would", async () => {
    const { files, send, blobs, db } = await installation();
    const put = vi.spyOn(blobs, "put").mockRejectedValue(unavailable(verbatim("Down."), { rule: "blobs_unavailable" }));
    const { id } = await send("patient");
    await until("twelve parses have met the outage", async () => {
      await sql`update files set leased_until = ${new Date(0).toISOString()} where status = 'processing'`.execute(db);
      return (await files.report(caller, id)).status !== "processing" || put.mock.calls.length >= 12;
    });
    put.mockRestore();
    later(10_000);
    expect(await files.report(caller, id, 60_000)).toMatchObject({ status: "ready", text: { preview: "patient" } });
  });

  it("and has lost one file's content still lists them all, and lets nothing past the leak check", async () => {
    const { files, send, blobs } = await installation();
    const lost = await files.report(caller, (await send("lost")).id, 60_000);
    await files.report(caller, (await send("kept")).id, 60_000);
    await blobs.delete(`${lost.id}.findings.json`);
    expect(await files.list(caller)).toMatchObject([
      { status: "rejected", rule: "content_missing" },
      { status: "ready" },
    ]);
    await expect(files.open(caller, lost.id)).rejects.toThrow(/Upload it again/);
    await expect((await files.guarded(caller))[0].text()).rejects.toThrow(/Delete that upload/);
  });

  it("or holds a newer format has it refused, by the leak check too", async () => {
    const { files, send, blobs } = await installation();
    const { id } = await files.report(caller, (await send("text")).id, 60_000);
    await blobs.put(`${id}.findings.json`, Buffer.from('{"version":2}'));
    await expect(files.open(caller, id)).rejects.toMatchObject({ rule: "newer_format" });
    await expect((await files.guarded(caller))[0].text()).rejects.toMatchObject({ rule: "newer_format" });
  });
});

describe("a stand-in that takes the parser's place", () => {
  const file = { locator: "a", parent: null, path: "a", kind: "file", size: 1, type: "text", hashes: null, entropy: 0 };
  Object.assign(file, { encrypted: false, not_inspected: null, is_archive: false, text: null, facts: {} });
  const empty = {
    warnings: [],
    chunks: [],
    indicators: [],
    indicators_left_out: 0,
    credentials: [],
    secret_values: [],
  };
  const prints = (changes) =>
    `console.log(${JSON.stringify(JSON.stringify({ version: 1, status: "ready", files: [file], ...empty, ...changes }))})`;

  const warningWith = (values) => ({
    warnings: [{ code: "encrypted", message: "a", locator: "a", message_coded: { code: "parser.warning", values } }],
  });

  const HANGS = "setInterval(() => {}, 1000)";

  async function filesWith(source, settings) {
    const assets = tempDir();
    mkdirSync(join(assets, "parser"));
    writeFileSync(join(assets, "parser", "parse.cjs"), source);
    const app = createApp(testEnv({ VIGIA_SANDBOX: "process" }, `[files]\n${settings}`), assets);
    onTestFinished(app.close);
    return (await app.use(filesPart)).files;
  }

  it("and never ends leaves room for 100 waiting files of each user", async () => {
    const files = await filesWith(HANGS, "parsers_at_once = 1");
    const send = (user, bytes: any = [Buffer.from("a")]) => files.upload(user, { name: "a", bytes });
    const refusal = { code: "rate_limited", rule: "too_many_processing" };
    const stream = new PassThrough();
    const slow = send("operator", stream);
    const waiting = [];
    while (waiting.length < 100) waiting.push(await send("operator"));

    await expect(send("operator")).rejects.toMatchObject(refusal);
    stream.end("begun while there was room");
    await expect(slow).rejects.toMatchObject(refusal);
    expect((await send("another")).status).toBe("processing");
    await files.delete(caller, waiting[99].id);
    expect((await send("operator")).status).toBe("processing");
  });

  it.each([
    ["prints a valid result", prints({}), null],
    ["crashes", "throw new Error('inner detail')", "parser_failed"],
    ["prints nothing", "", "parser_failed"],
    ["prints another shape", prints({ files: [] }), "parser_failed"],
    ["points outside its files", prints({ chunks: [{ file: 1, line: 1, section: null, text: "" }] }), "parser_failed"],
    ["makes a file its own parent", prints({ files: [file, { ...file, parent: 1 }] }), "parser_failed"],
    ["gives a warning values", prints(warningWith({ list: [{ values: { text: "x".repeat(20_000) } }] })), null],
    ["gives a warning too long a value", prints(warningWith({ text: "x".repeat(70_000) })), "parser_failed"],
    ["gives a warning too many values", prints(warningWith({ list: Array(70_000).fill(0) })), "parser_failed"],
    [
      "nests values too deep",
      prints(warningWith({ list: JSON.parse("[".repeat(30) + "]".repeat(30)) })),
      "parser_failed",
    ],
    ["fills its heap", "for (const kept = []; ; ) kept.push(new Array(1e6).fill(0))", "out_of_memory"],
    ["hangs", HANGS, "time_limit"],
  ])("and %s", async (_title, source, rule) => {
    const files = await filesWith(source, `parser_memory_mb = 128\nparser_seconds = ${rule === "time_limit" ? 3 : 60}`);
    const { id } = await files.upload("operator", { name: "a", bytes: [Buffer.from("a")] });
    const report = await files.report(caller, id, 60_000);
    expect(report).toMatchObject({ status: rule ? "rejected" : "ready", rule });
    expect(JSON.stringify(report)).not.toContain("inner detail");
  });

  const NUL_CAUSE = { code: "parser.failed", values: { cause: { code: "verbatim", values: { text: "a\0b" } } } };

  it.each([
    [
      "exits with a status",
      "process.exit(3)",
      { code: "files.parser_crashed", values: { exit: { code: "sandbox.exit_status", values: { status: 3 } } } },
    ],
    [
      "puts a NUL in its reason",
      prints({ status: "rejected", rule: "corrupt", reason: "a\0b", reason_coded: NUL_CAUSE }),
      { code: "parser.failed", values: { cause: { values: { text: "ab" } } } },
    ],
  ])("and %s has the reason stored with its code", async (_title, source, reason_coded) => {
    const files = await filesWith(source, "");
    const { id } = await files.upload("operator", { name: "a", bytes: [Buffer.from("a")] });
    expect(await files.report(caller, id, 60_000)).toMatchObject({ status: "rejected", reason_coded });
  });
});

function sample() {
  const path = join(tempDir(), "sample.txt");
  writeFileSync(path, "a sample\n");
  return path;
}

async function sandboxCheck(env) {
  const vigia = await started(env);
  return (await (await vigia.app.use(filesPart)).checks())[0];
}

it("rejects a file, and fails the check, when the named sandbox is not installed", async () => {
  const env = testEnv({ PATH: tempDir(), VIGIA_SANDBOX: "gvisor" });
  expect(await runCli(["analyze", sample(), "--json"], env)).toMatchObject({
    status: 5,
    json: {
      status: "rejected",
      rule: "no_sandbox",
      sandbox: null,
      reason: expect.stringContaining("apt install runsc"),
    },
  });
  expect(await sandboxCheck(env)).toMatchObject({ status: "failed", remedy: expect.stringContaining("runsc") });
});

describeWith({ programs: ["unshare"], lacking: LACKS_NAMESPACES }, "with neither runsc nor bubblewrap", () => {
  it("a private installation uses the system's own isolation", async () => {
    const env = testEnv({ PATH: tempDir() });
    expect((await runCli(["analyze", sample(), "--json"], env)).json).toMatchObject({
      status: "ready",
      sandbox: "system",
    });
    expect(await sandboxCheck(env)).toMatchObject({ status: "ok", detail: expect.stringMatching(/^system.*runsc/) });
  });

  it.each([
    [{}, { status: "rejected", rule: "no_sandbox", reason: expect.stringContaining("gVisor") }],
    [{ VIGIA_SANDBOX: "system" }, { status: "ready", sandbox: "system" }],
  ])("a server with a public URL and %j gives %j", async (named, outcome) => {
    const vigia = await started(testEnv({ PATH: tempDir(), VIGIA_PUBLIC_URL: "https://vigia.example", ...named }));
    const { files } = await vigia.app.use(filesPart);
    const { id } = await files.upload("operator", { name: "a.txt", bytes: [Buffer.from("a")] });
    expect(await files.report(caller, id, 60_000)).toMatchObject(outcome);
  });
});

describeWith({ programs: ["unshare"], lacking: LACKS_NAMESPACES }, "on a hardened machine", () => {
  /** `harden` runs in a user namespace of the test's own, and changes nothing outside it. */
  async function analyzeAfter(harden: string, env) {
    const build = await built();
    const script = `${harden} && exec "$1" "$0/vigia.js" analyze "$2" --json`;
    const args = ["--user", "--map-root-user", "--mount", "sh", "-c", script, build, process.execPath, sample()];
    return JSON.parse(spawnSync("unshare", args, { env, encoding: "utf8" }).stdout);
  }

  it("works from a folder that is mounted nosuid and nodev", async () => {
    const report = await analyzeAfter('mount --bind -o nosuid,nodev "$0" "$0"', testEnv({ VIGIA_SANDBOX: "system" }));
    expect(report).toMatchObject({ status: "ready", reason: null });
  });

  it("rejects the file where user namespaces are blocked, and names the remedy", async () => {
    expect(
      await analyzeAfter(
        "echo 0 > /proc/sys/user/max_user_namespaces",
        testEnv({ PATH: "/usr/bin:/bin", VIGIA_SANDBOX: "system" }),
      ),
    ).toMatchObject({
      rule: "no_sandbox",
      reason: expect.stringMatching(/blocks the user namespace.*user\.max_user_namespaces/),
    });
  });
});

const everySandbox = { shared: "data/files", programs: ["runsc", "bwrap"], lacking: LACKS_NAMESPACES };
describeWith(everySandbox, "the real parser, WebAssembly and password included", () => {
  it.each([
    [undefined, "gvisor"],
    ["bubblewrap", "bubblewrap"],
    ["system", "system"],
  ])("with VIGIA_SANDBOX=%s runs in %s", async (VIGIA_SANDBOX, sandbox) => {
    const pdf = sharedPath("data/files/pdf/libreoffice-writer-password.pdf");
    const env = testEnv(VIGIA_SANDBOX && { VIGIA_SANDBOX });
    const { json } = await runCli(["analyze", pdf, "--password", "openpassword", "--json"], env);
    expect(json).toMatchObject({ sandbox, text: { preview: expect.stringContaining("Lorem ipsum") } });
    expect(filesHolding({ env }, "openpassword")).toEqual([]);
  });
});
