import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { backUpTo, restoreFrom } from "../../src/app/backup.ts";
import { type Entry, readArchive, writeArchive } from "../../src/store/backup/archive.ts";
import { TABLES, UNSAVED_TABLES } from "../../src/store/backup/format.ts";
import { always, calls, says, scripted } from "../fakes/scripted-model.ts";
import { pcap } from "../samples/captures.ts";
import { testApp, testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { upload } from "../support/files.ts";
import { describeOnBothStores } from "../support/stores.ts";
import { startVigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";
import { until } from "../support/until.ts";

const { signal } = new AbortController();
const SANDBOX = { VIGIA_SANDBOX: "process" };
const CONVERSATIONS = 205;
const CUT_CAPTURE = pcap().subarray(0, -1);

/** A backup of an installation on SQLite that has some of everything, and what its user saw there. */
let saved: { file: string; key: string; paths: string[]; seen: string[]; log: string };

async function viewOf(vigia, key: string, paths: string[]) {
  const headers = { authorization: `Bearer ${key}` };
  return Promise.all(paths.map(async (path) => (await vigia.api(path, { headers })).text));
}

beforeAll(async () => {
  const model = await scripted(calls("file_list"), always(says("Añadido\0 ✓")));
  const vigia = await startVigia(testEnv({ ...model.env, ...SANDBOX }, "result_chars = 9000\n"));
  const ana = await vigia.as("ana");
  const file = (await ana.api("/v1/files?wait=1", { body: "marmalade", headers: { "x-file-name": "a.txt" } })).body;
  const turn = await ana.chat({ text: "Read it", file_ids: [file.id] });
  for (let count = 1; count < CONVERSATIONS; count++) await ana.api("/chat/conversations", { json: {} });
  await vigia.cli("users", "set", "ana", "--budget", "12.5");
  await vigia.cli("engage", "start", "acme", "--scope", "acme.example", "--authorized-by", "the owner");
  const conversation = `/chat/conversations/${turn.conversationId}`;
  const paths = [
    conversation,
    `${conversation}/evidence/${turn.tool_calls[0].id}`,
    `/v1/files/${file.id}/text`,
    "/v1/usage",
    "/v1/keys",
  ];
  const seen = await viewOf(vigia, ana.key, paths);
  expect(seen.join()).not.toContain('"error"');
  // While the server runs.
  const { json } = await vigia.cli("backup", tempDir(), "--json");
  saved = { file: json.file, key: ana.key, paths, seen, log: (await vigia.cli("engage", "log", "--json")).stdout };
  await Promise.all([vigia.close(), model.close()]);
});

async function expectRestored(env: Record<string, string>) {
  const vigia = await startVigia(env);
  onTestFinished(vigia.close);
  expect(await viewOf(vigia, saved.key, saved.paths)).toEqual(saved.seen);
  expect((await vigia.cli("engage", "log", "--json")).stdout).toBe(saved.log);
}

async function opened(env: Record<string, string>) {
  const app = await testApp(env);
  onTestFinished(app.close);
  return app;
}

/** A copy of the backup in which each entry has gone through `change`. */
async function edited(change: (entry: Entry) => Entry[]) {
  const file = join(tempDir(), "edited.tar.gz");
  await writeArchive(file, signal, async (add) => {
    for await (const entry of readArchive(saved.file, signal)) for (const changed of change(entry)) await add(changed);
  });
  return file;
}

const editedJson = (prefix: string, change: (value: any) => unknown) =>
  edited(({ name, bytes }) => [
    { name, bytes: name.startsWith(prefix) ? Buffer.from(JSON.stringify(change(JSON.parse(String(bytes))))) : bytes },
  ]);

/** The backup as a release with only the first few migrations would have made it, with `changes` to each file's row. */
const ofOlderRelease = (migrations: number, changes = {}) =>
  edited(({ name, bytes }) => {
    const isManifest = name === "manifest.json";
    if (!isManifest && !name.startsWith("tables/files/")) return [{ name, bytes }];
    const json = JSON.parse(String(bytes));
    const older = isManifest
      ? { ...json, migrations: json.migrations.slice(0, migrations) }
      : json.map(({ reason_coded, ...row }) => ({ ...row, ...changes }));
    return [{ name, bytes: Buffer.from(JSON.stringify(older)) }];
  });

function contract(newEnv) {
  it("restores everything, and its own backup restores to SQLite and a folder", async () => {
    const env = await newEnv();
    const { json } = await runCli(["restore", saved.file, "--json"], env);
    expect(json).toMatchObject({ rows: { users: 2, conversations: CONVERSATIONS }, blobs: 3, replaced_saved_to: null });
    expect(readFileSync(join(env.VIGIA_HOME, "config.toml"), "utf8")).toContain("9000");
    const again = await backUpTo(await opened(env), tempDir(), signal);
    expect(again.rows).toEqual(json.rows);
    await expectRestored(env);

    const back = testEnv();
    await restoreFrom(await opened(back), again.file, { replace: false, signal });
    await expectRestored(back);
  });

  it("replaces data only when told to, saves it first, and keeps the settings that are there", async () => {
    const env = await newEnv(SANDBOX);
    writeFileSync(join(env.VIGIA_HOME, "config.toml"), "# mine\n");
    const before = await startVigia(env);
    const { body: old } = await before.api("/v1/files?wait=1", { body: "old", headers: { "x-file-name": "old.txt" } });
    await before.close();
    const refusal = await runCli(["restore", saved.file], env);
    expect([refusal.status, refusal.stderr]).toEqual([5, expect.stringContaining("--replace")]);

    const app = await opened(env);
    const report = await restoreFrom(app, saved.file, { replace: true, signal });
    await expectRestored(env);
    for await (const key of (await app.blobs()).keys()) expect(key).not.toContain(old.id);
    expect(readFileSync(app.path("config.toml"), "utf8")).toBe("# mine\n");
    expect(report.settings_set_aside).toEqual([app.path("config.toml.restored")]);
    const undone = await restoreFrom(await opened(testEnv()), report.replaced_saved_to, { replace: false, signal });
    expect(undone).toMatchObject({ rows: { files: 1 }, blobs: 3 });
  });

  it("changes nothing when the database refuses a late row", async () => {
    const app = await opened(await newEnv());
    const file = await editedJson("tables/attachments/", (rows) => [{ ...rows[0], file_id: "file_none" }]);
    await expect(restoreFrom(app, file, { replace: false, signal })).rejects.toMatchObject({ code: "invalid_input" });
    expect((await sql`select name from users`.execute(await app.userDb())).rows).toEqual([{ name: "operator" }]);
    expect(existsSync(app.path("engagements"))).toBe(false);
  });

  it("takes back its blobs and rows when it is stopped halfway", async () => {
    const app = await opened(await newEnv());
    const blobs = await app.blobs();
    const { put } = blobs;
    const stop = new AbortController();
    blobs.put = (key, bytes) => put(key, bytes).then(() => stop.abort());
    await expect(restoreFrom(app, saved.file, { replace: false, signal: stop.signal })).rejects.toThrow(/abort/);
    expect(await blobs.keys()[Symbol.asyncIterator]().next()).toMatchObject({ done: true });
    expect((await sql`select id from conversations`.execute(await app.userDb())).rows).toEqual([]);
  });

  it("upgrades a backup of an older release", async () => {
    const app = await opened(await newEnv());
    const file = await ofOlderRelease(5);
    await restoreFrom(app, file, { replace: false, signal });
    expect((await sql`select * from watched_stacks`.execute(await app.userDb())).rows).toEqual([]);
  });

  it("gives the reason of an upload that an older release rejected as it was written", async () => {
    const env = await newEnv();
    const file = await ofOlderRelease(6, { status: "rejected", rule: "corrupt", reason: "It is broken." });
    await restoreFrom(await opened(env), file, { replace: false, signal });
    const vigia = await startVigia(env);
    onTestFinished(vigia.close);
    const [report] = await viewOf(vigia, saved.key, [saved.paths[2].replace("/text", "")]);
    expect(JSON.parse(report)).toMatchObject({
      reason: "It is broken.",
      reason_coded: { code: "verbatim", values: { text: "It is broken." } },
    });
  });

  it("carries the code of a rejection, also of one that comes while the backup runs", async () => {
    const source = await startVigia(await newEnv(SANDBOX));
    onTestFinished(source.close);
    const [db, blobs] = [await source.app.userDb(), await source.app.blobs()];
    const [early, late] = [await upload(source, "a", CUT_CAPTURE), await upload(source, "b", CUT_CAPTURE)];
    expect(late.reason_coded).toMatchObject({
      code: "parser.corrupt",
      values: { type: "pcap", cause: { code: "parser.capture_cut_short" } },
    });
    await until("its bytes are gone", async () => readdirSync(source.app.path("files", "incoming")).length === 0);
    await sql`update files set status = 'processing', reason_coded = null where id = ${late.id}`.execute(db);
    const { read } = blobs;
    blobs.read = async function* (key) {
      await sql`update files set status = 'rejected', reason_coded = ${JSON.stringify(late.reason_coded)}`.execute(db);
      yield* read(key.endsWith(".upload") ? "no.such" : key);
    };
    const { file } = await backUpTo(source.app, tempDir(), signal);

    const env = await newEnv();
    await restoreFrom(await opened(env), file, { replace: false, signal });
    const vigia = await startVigia(env);
    onTestFinished(vigia.close);
    for (const report of [early, late]) expect((await vigia.api(`/v1/files/${report.id}`)).body).toEqual(report);
  });

  it("carries an upload that was still waiting, which is then parsed", async () => {
    const app = await opened(testEnv());
    const [id, past] = ["file_waiting", new Date(0).toISOString()];
    await sql`insert into files values (${id}, 'operator', 'w.txt', 7, '', 'processing', null, null, null, 0, 1, ${past}, ${past}, null, null)`.execute(
      await app.userDb(),
    );
    mkdirSync(app.path("files", "incoming"), { recursive: true });
    writeFileSync(app.path("files", "incoming", id), "waiting");
    const env = await newEnv(SANDBOX);
    await restoreFrom(await opened(env), (await backUpTo(app, tempDir(), signal)).file, { replace: false, signal });
    const vigia = await startVigia(env);
    onTestFinished(vigia.close);
    expect((await vigia.api(`/v1/files/${id}/text`)).body.text).toContain("waiting");
  });

  it("carries an upload whose parse ends while the backup runs", async () => {
    const source = await startVigia(await newEnv(SANDBOX));
    onTestFinished(source.close);
    const [db, blobs] = [await source.app.userDb(), await source.app.blobs()];
    const { id } = await upload(source, "late.txt", "just parsed");
    await until("its bytes are gone", async () => readdirSync(source.app.path("files", "incoming")).length === 0);
    // The tables are read with the file waiting, and it has settled by the time that its bytes are looked for.
    await sql`update files set status = 'processing', sandbox = null`.execute(db);
    const { read } = blobs;
    blobs.read = async function* (key) {
      await sql`update files set status = 'ready', sandbox = 'process'`.execute(db);
      yield* key.endsWith(".upload") ? read("no.such") : read(key);
    };
    const { file } = await backUpTo(source.app, tempDir(), signal);

    const env = await newEnv();
    await restoreFrom(await opened(env), file, { replace: false, signal });
    const vigia = await startVigia(env);
    onTestFinished(vigia.close);
    expect((await vigia.api(`/v1/files/${id}`)).body).toMatchObject({
      status: "ready",
      sandbox: "process",
      text: { preview: "just parsed" },
    });
  });
}

describeOnBothStores(contract, (stores) => {
  it("says so when it was not told where the files are", async () => {
    const env = await stores.newEnv();
    await restoreFrom(await opened(env), saved.file, { replace: false, signal });
    const { status, stderr } = await runCli(["backup", tempDir()], { ...env, VIGIA_S3_URL: "" });
    expect([status, stderr]).toEqual([4, expect.stringContaining("VIGIA_S3_URL")]);
  });
});

it("keeps a file's name, however long or foreign, and its time, by which the agent finds its last session", async () => {
  const [from, to] = [await opened(testEnv()), await opened(testEnv())];
  const name = `${"sesión-会社-".repeat(12)}.jsonl`;
  const time = new Date("2020-02-03T04:05:06Z");
  mkdirSync(from.path("agent"));
  writeFileSync(from.path("agent", name), "");
  utimesSync(from.path("agent", name), time, time);
  await restoreFrom(to, (await backUpTo(from, tempDir(), signal)).file, { replace: false, signal });
  expect(statSync(to.path("agent", name)).mtime).toEqual(time);
});

it("warns that an installation has no data, as when it is run without the server's variables", async () => {
  const env = testEnv();
  expect((await runCli(["backup", tempDir()], env)).stderr).toContain("VIGIA_HOME");
  await runCli(["keys", "create", "one"], env);
  expect((await runCli(["backup", tempDir()], env)).stderr).toBe("");
});

it("knows every table", async () => {
  const { rows } = await sql`select name from sqlite_schema where type = 'table'`.execute(
    await (await opened(testEnv())).userDb(),
  );
  expect(rows.map(({ name }) => name).sort()).toEqual([...TABLES.keys(), ...UNSAVED_TABLES].sort());
});

it("writes a file that only its owner can read, never over another, and none when it is stopped", async () => {
  const app = await opened(testEnv());
  expect(statSync(saved.file).mode & 0o777).toBe(0o600);
  await expect(backUpTo(app, saved.file, signal)).rejects.toMatchObject({ rule: "file_exists" });
  const folder = tempDir();
  await expect(backUpTo(app, folder, AbortSignal.abort())).rejects.toMatchObject({ name: "AbortError" });
  expect(readdirSync(folder)).toEqual([]);
});

it("refuses a backup that is damaged, from a newer release or names other places, and changes nothing", async () => {
  const whole = readFileSync(saved.file);
  const holding = (bytes: Buffer | string) => {
    const file = join(tempDir(), "backup");
    writeFileSync(file, bytes);
    return file;
  };
  const flipped = (at: number) => holding(whole.map((byte, index) => (index === at ? byte ^ 1 : byte)));
  const adding = (name: string) =>
    edited((entry) => (entry.name === "end.json" ? [{ ...entry, name }, entry] : [entry]));
  const app = await opened(testEnv());
  for (const [file, said] of [
    ...["", "text", whole.subarray(0, whole.length >> 1), whole.subarray(0, -4)].map((bytes) => [
      holding(bytes),
      "damaged",
    ]),
    [flipped(whole.length >> 1), "damaged"],
    [flipped(whole.length - 6), "damaged"],
    [tempDir(), "damaged"],
    [await edited((entry) => (entry.name === "end.json" ? [] : [entry])), "cut short"],
    [await editedJson("manifest.json", ({ format, release }) => ({ format, release, version: 2 })), "newer release"],
    [await editedJson("manifest.json", (manifest) => ({ ...manifest, migrations: [] })), "damaged"],
    [await editedJson("manifest.json", (manifest) => ({ ...manifest, migrations: ["999-future"] })), "newer release"],
    [await adding("home/kb/../../outside"), "should not hold"],
    [await adding("home/users.db"), "should not hold"],
    [await adding("blobs/../outside"), "should not hold"],
  ]) {
    await expect(restoreFrom(app, file, { replace: true, signal })).rejects.toThrow(said);
  }
  expect(readdirSync(app.path()).filter((name) => !name.startsWith("users.db"))).toEqual(["tmp"]);
});
