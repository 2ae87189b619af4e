import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createServer as createTlsServer } from "node:tls";
import { sql } from "kysely";
import pLimit from "p-limit";
import { expect, it, onTestFinished } from "vitest";
import { filesPart } from "../../src/app/files.ts";
import { storesPart } from "../../src/app/stores.ts";
import { toProblem } from "../../src/core/problem.ts";
import { rateCounter } from "../../src/store/rate-counter.ts";
import { snapshot } from "../../src/store/user-db.ts";
import { always, calls, hangs, says, scripted, uses } from "../fakes/scripted-model.ts";
import { testApp, testEnv } from "../support/app.ts";
import { runCli, startCli } from "../support/cli.ts";
import { freePort, listen } from "../support/http.ts";
import { describeOnBothStores, type TeamStores } from "../support/stores.ts";
import { startVigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";
import { until } from "../support/until.ts";

async function closing<T extends { close(): unknown }>(opening: Promise<T>): Promise<T> {
  const opened = await opening;
  onTestFinished(async () => void (await opened.close()));
  return opened;
}

/** Two servers on the same stores. On a team's stores each has a data folder of its own. */
async function replicas(newEnv: TeamStores["newEnv"], ...script) {
  const model = await closing(scripted(...script));
  const env = await newEnv({ ...model.env, VIGIA_SANDBOX: "process" });
  const otherEnv = env.VIGIA_DATABASE_URL ? { ...env, VIGIA_HOME: tempDir() } : env;
  return { model, env, a: await closing(startVigia(env)), b: await closing(startVigia(otherEnv)) };
}

const upload = (user, text: string) =>
  user.api("/v1/files?wait=1", { body: text, headers: { "x-file-name": "a.txt" } });

function contract(newEnv: TeamStores["newEnv"]) {
  it("keeps, lists and deletes blobs, and tells a missing one from a failure", async () => {
    const blobs = await (await closing(testApp(await newEnv()))).blobs();
    const large = randomBytes(3_000_000);
    const path = join(tempDir(), "large");
    writeFileSync(path, large);
    await blobs.put("a.empty", Buffer.alloc(0));
    await blobs.put("b.text", Buffer.from("first"));
    await blobs.put("b.text", Buffer.from("second"));
    await blobs.putFile("c.large", path);
    expect(await buffer(blobs.read("a.empty"))).toHaveLength(0);
    expect(String(await buffer(blobs.read("b.text")))).toBe("second");
    expect((await buffer(blobs.read("c.large"))).equals(large)).toBe(true);
    await blobs.delete("b.text");
    await blobs.delete("b.text");
    await expect(buffer(blobs.read("b.text"))).rejects.toMatchObject({ code: "not_found" });
    const keys = [];
    for await (const key of blobs.keys()) keys.push(key);
    expect(keys.sort()).toEqual(["a.empty", "c.large"]);
  });

  it("lets exactly the limit through, counts a repeated member once, and frees a place when the window moves", async () => {
    let now = 0;
    const rates = rateCounter(await (await closing(testApp(await newEnv()))).userDb(), () => now);
    const take = (member?: string) => rates.take({ bucket: "b", member, limit: 5, windowMs: 30_000 });
    await take("first");
    now = 10_000;
    const verdicts = await Promise.all(Array.from({ length: 50 }, () => take()));
    expect(verdicts.filter(({ allowed }) => allowed)).toHaveLength(4);
    expect(await take()).toEqual({ allowed: false, retryAfterSeconds: 20 });
    expect(await take("first")).toEqual({ allowed: true });
    now = 30_000;
    expect([(await take("first")).allowed, (await take()).allowed]).toEqual([true, false]);
  });

  it("migrates once when several processes start together", async () => {
    const env = await newEnv();
    const runs = await Promise.all([1, 2, 3, 4].map((index) => runCli(["keys", "create", `key ${index}`], env)));
    expect(runs.map(({ status, stderr }) => status && stderr)).toEqual([0, 0, 0, 0]);
    expect((await runCli(["keys", "list", "--json"], env)).json.total).toBe(4);
  });

  it("refuses a database from a newer release untouched, and a running server stops being ready", async () => {
    const env = await newEnv();
    const app = await closing(testApp(env));
    const db = await app.userDb();
    // With a migration pending too, which must not be applied.
    await sql`update kysely_migration set name = '999-future' where name = '006-watch'`.execute(db);
    await sql`drop table watched_stacks`.execute(db);
    await expect((await testApp(env)).userDb()).rejects.toMatchObject({ rule: "newer_format" });
    await expect(sql`select * from watched_stacks`.execute(db)).rejects.toThrow(/watched_stacks/);
    await expect((await app.use(storesPart)).ping()).rejects.toMatchObject({ rule: "newer_format" });
  });

  it("reads a snapshot while others write", async () => {
    const { a, b } = await replicas(newEnv);
    const count = async (view) => (await sql`select count(*) as users from users`.execute(view)).rows;
    await snapshot(await a.app.userDb(), async (view) => {
      expect(await count(view)).toEqual([{ users: 1 }]);
      await b.as("ana");
      expect(await count(view)).toEqual([{ users: 1 }]);
    });
  });

  it("serves the same conversations, files and usage from either replica", async () => {
    const { a, b, model } = await replicas(newEnv);
    const file = (await upload(a, "the word is marmalade")).body;
    model.script(calls("file_read", { file_id: file.id }), [says("Read\0 it ✓"), uses(3_000_000_000, 7)]);
    const turn = await b.chat({ text: "Añade\0 100%", file_ids: [file.id] });
    expect(turn.tool_calls).toMatchObject([{ ok: true }]);
    expect(model.requests.at(-1).body.messages.at(-1).content).toContain("marmalade");

    const path = `/chat/conversations/${turn.conversationId}`;
    expect((await a.api(path)).body.turns).toMatchObject([{ text: turn.text, message: { text: "Añade\0 100%" } }]);
    expect((await a.api("/chat/conversations?q=ANADE+100%25")).body.total).toBe(1);
    expect((await a.api("/v1/usage")).body.totals).toMatchObject({
      calls: 2,
      input_tokens: expect.toSatisfy((n) => n > 3e9),
    });
    expect((await b.api(`/v1/files/${file.id}`)).body.size).toBe(21);
    expect((await a.api(`${path}%00`)).status).toBe(404);
    await a.api(path, { method: "DELETE" });
    expect((await b.api(`/v1/files/${file.id}`)).status).toBe(404);
    expect(await (await b.app.blobs()).keys()[Symbol.asyncIterator]().next()).toMatchObject({ done: true });
  });

  it("holds a user's request rate across replicas", async () => {
    const { a, b, env } = await replicas(newEnv, always(says("OK")));
    const ana = [await a.as("ana"), await b.as("ana")];
    expect((await runCli(["users", "set", "ana", "--rate", "3"], env)).status).toBe(0);
    const json = { model: "scripted", messages: [{ role: "user", content: "Hi" }] };
    const statuses = [];
    for (const user of [...ana, ...ana]) statuses.push((await user.api("/v1/chat/completions", { json })).status);
    expect(statuses).toEqual([200, 200, 200, 429]);
  });

  it("lets one replica stop a turn that the other runs", async () => {
    const { a, b, model } = await replicas(newEnv, [says("So far"), hangs()]);
    const { id } = (await a.api("/chat/conversations", { json: {} })).body;
    const running = a.chat({ text: "Go on" }, id);
    await until("the model is asked", async () => model.requests.length > 0);
    const stopped = (await b.api(`/chat/conversations/${id}/stop`, { json: {} })).body;
    expect(stopped.stop_reason).toBe("cancelled");
    // The replica that ran it adds what it had not yet saved, and then both have the same.
    const { httpStatus, conversationId, ...ended } = await running;
    expect(ended).toMatchObject({ id: stopped.id, stop_reason: "cancelled" });
    expect((await b.api(`/chat/conversations/${id}`)).body.turns).toEqual([ended]);
  });

  it("has the other replica parse an upload when the one that took it stops", async () => {
    const { a, b } = await replicas(newEnv);
    const { id } = (await a.api("/v1/files", { body: "handed over", headers: { "x-file-name": "a.txt" } })).body;
    await a.close();
    expect((await b.api(`/v1/files/${id}/text`)).body.text).toContain("handed over");
  });

  it("attaches nothing to a conversation that another replica has just deleted", async () => {
    const { a, b } = await replicas(newEnv);
    const file = (await upload(a, "would be kept for ever")).body;
    const { id } = (await a.api("/chat/conversations", { json: {} })).body;
    await b.api(`/chat/conversations/${id}`, { method: "DELETE" });
    const { files } = await a.app.use(filesPart);
    await expect(files.attach("operator", id, [file.id])).rejects.toMatchObject({ code: "not_found" });
    expect((await a.api(`/v1/files/${file.id}`)).body.expires_at).toBe(file.expires_at);
  });

  it("stores a NUL or half a character as U+FFFD, and the largest safe integer exactly", async () => {
    const db = await (await closing(testApp(await newEnv()))).userDb();
    await sql`insert into rate_events values (${"a\0b"}, ${"\ud83d😀"}, ${Number.MAX_SAFE_INTEGER})`.execute(db);
    expect((await sql`select * from rate_events`.execute(db)).rows).toEqual([
      { bucket: "a\ufffdb", member: "\ufffd😀", expires_at: Number.MAX_SAFE_INTEGER },
    ]);
  });

  it("passes its checks", async () => {
    const stores = await (await closing(testApp(await newEnv()))).use(storesPart);
    await stores.ping();
    expect(await stores.checks()).toMatchObject([{ status: "ok" }, { status: "ok" }]);
  });
}

describeOnBothStores(contract, (stores) => {
  it("keeps every message of those sent to one conversation through both replicas at once", async () => {
    const { a, b } = await replicas(stores.newEnv, always(says("OK")));
    const { id } = (await a.api("/chat/conversations", { json: {} })).body;
    const texts = Array.from({ length: 10 }, (_, index) => `Message ${index}`);
    await Promise.all(texts.map((text, index) => (index % 2 ? a : b).chat({ text }, id)));
    const { turns } = (await a.api(`/chat/conversations/${id}`)).body;
    expect(turns.map(({ message }) => message.text).sort()).toEqual(texts);
  });

  it("answers 503 while the database is down, and then stores the turn that ended meanwhile, with its cost", async () => {
    const { a, model } = await replicas(stores.newEnv);
    let isDown = false;
    model.script(async () => {
      await stores.postgres.stop("fast");
      isDown = true;
      return [says("Kept"), uses(11, 5)];
    });
    const running = a.chat({ text: "Hi" });
    await until("the database is down", async () => isDown);
    const during = await a.api("/chat/conversations");
    const readiness = await a.api("/readyz");
    await stores.postgres.start();
    expect([during.status, during.body.error.rule, readiness.status]).toEqual([503, "database_unavailable", 503]);
    const turn = await running;
    expect(turn).toMatchObject({ text: "Kept", stop_reason: "done" });
    expect((await a.api(`/chat/conversations/${turn.conversationId}`)).body.turns).toMatchObject([{ text: "Kept" }]);
    expect((await a.api("/v1/usage")).body.totals).toMatchObject({ calls: 1, input_tokens: 11, estimated_calls: 0 });
  });

  it("acknowledges no upload while S3 is down", async () => {
    const vigia = await closing(
      startVigia(await stores.newEnv({ VIGIA_S3_URL: `http://k:s@127.0.0.1:${await freePort()}/b` })),
    );
    expect((await upload(vigia, "text")).body.error).toMatchObject({ code: "unavailable", rule: "blobs_unavailable" });
    expect((await vigia.api("/v1/files")).body.total).toBe(0);
    expect((await vigia.api("/readyz")).status).toBe(503);
  });

  it("acknowledges no upload to a server that says 200 to everything", async () => {
    const webPage = await closing(
      listen((request, response) => request.resume().on("end", () => response.end("<html>"))),
    );
    const vigia = await closing(startVigia(testEnv({ VIGIA_S3_URL: `http://k:s@127.0.0.1:${webPage.port}/b` })));
    expect((await upload(vigia, "text")).body.error.message).toContain("does not answer as S3 does");
    expect((await vigia.api("/readyz")).status).toBe(503);
  });

  it("holds a limit exactly where the database's default isolation is stricter", async () => {
    const env = await stores.newEnv();
    const database = new URL(env.VIGIA_DATABASE_URL).pathname.slice(1);
    await stores.postgres.query(`alter database ${database} set default_transaction_isolation = 'repeatable read'`);
    const rates = await (await closing(testApp(env))).rates();
    const take = () => rates.take({ bucket: "b", limit: 5, windowMs: 600_000 });
    expect((await Promise.all(Array.from({ length: 50 }, take))).filter(({ allowed }) => allowed)).toHaveLength(5);
  });

  it("speaks TLS to both stores, and only to a certificate that it trusts", async () => {
    const [{ data_directory }] = await stores.postgres.query("show data_directory");
    const [key, cert] = ["server.key", "server.crt"].map((name) => join(data_directory, name));
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
    const names = ["-addext", "subjectAltName=DNS:localhost"];
    execFileSync("openssl", [...request.split(" "), ...names, "-keyout", key, "-out", cert], { stdio: "ignore" });
    const { uid, gid } = statSync(data_directory);
    for (const file of [key, cert]) chownSync(file, uid, gid);
    await stores.postgres.query("alter system set ssl = on");
    await stores.postgres.stop("fast");
    await stores.postgres.start();

    const env = await stores.newEnv();
    const s3 = new URL(env.VIGIA_S3_URL);
    const proxy = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) =>
      pipeline(client, connect(Number(s3.port), s3.hostname), client, () => {}),
    );
    onTestFinished(() => void proxy.close());
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const VIGIA_S3_URL = s3.href.replace("http:", "https:").replace(s3.host, `localhost:${proxy.address().port}`);
    const database = `${env.VIGIA_DATABASE_URL.replace("127.0.0.1", "localhost")}?sslmode=verify-full`;
    const trusted = `${database}&sslrootcert=${cert}`;

    const sample = join(tempDir(), "a.txt");
    writeFileSync(sample, "sent over TLS");
    const secure = { ...env, VIGIA_DATABASE_URL: trusted, VIGIA_S3_URL, NODE_EXTRA_CA_CERTS: cert };
    const { key: apiKey } = (await runCli(["keys", "create", "test", "--json"], secure)).json;
    const serve = ["serve", "--port", "0", "--no-sync", "--json"];
    const server = await startCli(serve, { ...secure, VIGIA_SANDBOX: "process" });
    onTestFinished(() => void server.child.kill("SIGKILL"));
    const { url } = await until("the server listens", async () => JSON.parse(server.output.stdout));
    const { json } = await runCli(["analyze", sample, "--json"], testEnv({ VIGIA_URL: url, VIGIA_API_KEY: apiKey }));
    expect(json.text.preview).toBe("sent over TLS");

    for (const [overrides, said] of [
      [{ VIGIA_DATABASE_URL: database }, /SELF_SIGNED.*sslrootcert/],
      [{ VIGIA_DATABASE_URL: database.replace("verify-full", "require") }, /^vigia: .*SELF_SIGNED/],
      [{ VIGIA_DATABASE_URL: trusted.replace("localhost", "127.0.0.1") }, /ALTNAME.*host/],
      [{ VIGIA_DATABASE_URL: `${trusted}.missing` }, /ENOENT.*sslrootcert/],
      [{ VIGIA_S3_URL }, /NODE_EXTRA_CA_CERTS/],
    ]) {
      const { status, stderr } = await runCli(["backup", tempDir()], { ...env, ...overrides });
      expect([status, stderr]).toEqual([4, expect.stringMatching(said)]);
    }
  });

  it("lists more blobs than one page holds", async () => {
    const blobs = await (await closing(testApp(await stores.newEnv()))).blobs();
    for (let batch = 0; batch < 21; batch++) {
      await Promise.all(Array.from({ length: 50 }, (_, index) => blobs.put(`${batch}.${index}`, Buffer.alloc(0))));
    }
    const keys = new Set();
    for await (const key of blobs.keys()) keys.add(key);
    expect(keys.size).toBe(1050);
  });

  it("signs keys that a URL must encode, in a path and in the token of a list's next page", async () => {
    const blobs = await (await closing(testApp(await stores.newEnv()))).blobs();
    const odd = ["a b", "a+b", "100%", "%20", "a&b=c", "why?", "#1", "(it's)*!", "~<año>", "漢字"];
    const keys = odd.flatMap((name) => Array.from({ length: 101 }, (_, index) => `${index} +&=${name}`));
    await pLimit(50).map(keys, (key) => blobs.put(key, Buffer.from(key)));
    const listed = [];
    for await (const key of blobs.keys()) listed.push(key);
    expect(listed.sort()).toEqual(keys.sort());
    for (const key of odd.map((name) => `0 +&=${name}`)) {
      expect(String(await buffer(blobs.read(key)))).toBe(key);
      await blobs.delete(key);
      await expect(buffer(blobs.read(key))).rejects.toMatchObject({ code: "not_found" });
    }
  });

  it("does not repeat a session token that cannot be sent", async () => {
    const { origin, pathname } = new URL((await stores.newEnv()).VIGIA_S3_URL);
    const keys = { AWS_ACCESS_KEY_ID: "k", AWS_SECRET_ACCESS_KEY: "s", AWS_SESSION_TOKEN: "hunter2\nwrapped" };
    const app = await closing(testApp(testEnv({ VIGIA_S3_URL: origin + pathname, ...keys })));
    const problem = await (await app.blobs()).ping().catch(toProblem);
    expect(problem.message_coded).toMatchObject({
      code: "s3.unavailable",
      values: { cause: { code: "s3.unusable_keys" } },
    });
    expect(JSON.stringify(problem)).not.toContain("hunter2");
  });

  it("names what is wrong with a store, and never its password", async () => {
    const { VIGIA_S3_URL: s3 } = await stores.newEnv();
    const latin = await stores.postgres.newDatabase("encoding 'LATIN1' template template0");
    for (const [name, url, said] of [
      ["VIGIA_DATABASE_URL", `postgres://u:hunter2@127.0.0.1:${await freePort()}/db`, "ECONNREFUSED"],
      ["VIGIA_DATABASE_URL", `${latin}_missing`, "does not exist"],
      ["VIGIA_DATABASE_URL", latin, "UTF8"],
      ["VIGIA_DATABASE_URL", "mysql://u:hunter2@127.0.0.1/db", "must look like"],
      ["VIGIA_S3_URL", s3.replace(/test:.*@/, "test:hunter2@"), "SignatureDoesNotMatch"],
      ["VIGIA_S3_URL", s3.replace("/vigia/", "/missing/"), "NoSuchBucket"],
      ["VIGIA_S3_URL", s3.replace(/test:.*@/, ""), "needs keys"],
      ["VIGIA_S3_URL", "http://u:hunter2@127.0.0.1", "must look like"],
    ]) {
      const checks = await (await (await closing(testApp(testEnv({ [name]: url })))).use(storesPart)).checks();
      expect(checks.find(({ status }) => status === "failed")?.detail).toContain(said);
      expect(JSON.stringify(checks)).not.toContain("hunter2");
    }
  });

  it("gives a failed check the codes of its name, its cause and its remedy", async () => {
    const env = testEnv({ VIGIA_DATABASE_URL: `postgres://u:hunter2@127.0.0.1:${await freePort()}/db` });
    expect(await (await (await closing(testApp(env))).use(storesPart)).checks()).toMatchObject([
      {
        name_coded: { code: "store.database_title" },
        detail_coded: { code: "store.database_down", values: { cause: "ECONNREFUSED" } },
        remedy_coded: { code: "store.check_postgres" },
      },
      { status: "warning", detail_coded: { code: "store.in_unshared_folder" } },
    ]);
  });

  it("takes S3's address and keys from Amazon's variables too", async () => {
    const { origin, username, password, pathname } = new URL((await stores.newEnv()).VIGIA_S3_URL);
    const keys = { AWS_ACCESS_KEY_ID: username, AWS_SECRET_ACCESS_KEY: decodeURIComponent(password) };
    const app = await closing(testApp(testEnv({ VIGIA_S3_URL: `s3:/${pathname}`, AWS_ENDPOINT_URL: origin, ...keys })));
    expect((await (await app.use(storesPart)).checks())[1]).toMatchObject({ status: "ok" });
  });
});
