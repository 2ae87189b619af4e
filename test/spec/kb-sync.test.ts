import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { kbPart } from "../../src/app/kb.ts";
import { KB_SOURCES } from "../../src/research/kb/sources.ts";
import { KB_FILES, kbFeeds, syncKb } from "../fakes/kb-feeds.ts";
import { testApp, testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { listen } from "../support/http.ts";
import { tempDir } from "../support/temp.ts";

async function install(env = testEnv()) {
  const app = await testApp(env);
  onTestFinished(() => app.close());
  const part = await app.use(kbPart);
  const search = (query: string, source?: string) => part.kb.search({ query, source, limit: 5 });
  return { app, env, part, search };
}

describe("vigia sync kb", () => {
  it("applies the skip rules, counts a broken record, and leaves what has not changed", async () => {
    const { app, part } = await install();
    const from = await kbFeeds();
    expect(await syncKb(app, { from })).toMatchObject({
      "owasp-cheatsheets": { status: "loaded", records: 2 },
      tldr: { records: 1 },
      "mitre-attack": { records: 2, skipped: 1 },
    });
    expect(Object.values(await syncKb(app, { from })).map(({ status }) => status)).toEqual(Array(4).fill("unchanged"));
    expect(part.kb.source("cheatsheets").license_text).toBe("A made-up licence.");
  });

  it("gives a failure's code and values, and later the text that the mirror kept of it", async () => {
    const { app, search } = await install();
    await syncKb(app, { from: await kbFeeds({ tldr: KB_FILES.tldr! }) });
    const { tldr } = await syncKb(app, { from: await kbFeeds({ tldr: { "other.txt": "x" } }) });
    expect(tldr).toMatchObject({
      message: "The archive of tldr cannot be read: it has none of the expected files.",
      message_coded: {
        code: "kb.archive_unreadable",
        values: { source: "tldr", cause: { code: "kb.no_expected_files" } },
      },
    });
    const { sources, notes_coded } = await search("zebrafish", "tldr");
    expect(sources[0]?.detail_coded).toMatchObject({
      code: "kb.last_load_failed",
      values: { cause: { code: "verbatim", text: tldr?.message } },
    });
    expect(notes_coded).toEqual([
      { code: "kb.unknown_word", values: { word: "zebrafish" } },
      { code: "kb.nothing_fits", values: {} },
    ]);
  });

  it("replaces a changed source, keeping its ids", async () => {
    const { app, search } = await install();
    await syncKb(app, { from: await kbFeeds() });
    const [before] = (await search("nmap", "tldr")).data;
    const tldr = { "pages/common/dig.md": "# dig\n\nNames.", "pages/common/nmap.md": "# nmap 2\n\nZebras." };
    await syncKb(app, { from: await kbFeeds({ tldr }) });
    expect((await search("zebras")).data).toMatchObject([{ id: before!.id, title: "nmap 2" }]);
    expect((await search("port", "tldr")).total).toBe(0);
  });

  it.each([
    ["cut short", (bytes: Buffer) => bytes.subarray(0, bytes.length - 20)],
    ["a web page", () => "<html>Not found</html>"],
    ["empty", () => ""],
  ])("keeps the last good edition and loads the rest, when an archive is %s", async (_, spoil) => {
    const { app, search } = await install();
    await syncKb(app, { from: await kbFeeds({ "owasp-cheatsheets": KB_FILES["owasp-cheatsheets"]! }) });
    const from = await kbFeeds();
    for (const id of ["owasp-cheatsheets", "owasp-wstg"]) {
      const file = join(from, "kb", `${id}.tar.gz`);
      writeFileSync(file, spoil(readFileSync(file)));
    }
    expect(await syncKb(app, { from })).toMatchObject({
      "owasp-cheatsheets": { status: "failed" },
      tldr: { status: "loaded" },
    });
    expect(await search("pepper", "cheatsheets")).toMatchObject({
      total: 1,
      sources: [{ detail: expect.stringContaining("failed") }],
    });
    expect((await search("sql", "wstg")).sources).toMatchObject([{ status: "failed" }]);
  });

  it("fetches pinned commits once, and saves copies that load on a closed network", async () => {
    const copies = await kbFeeds();
    const github = await listen(({ url = "" }, response) => {
      const source = KB_SOURCES.find(({ repo, commit }) => url === `/archives/${repo}/tar.gz/${commit}`);
      const single = KB_FILES["mitre-attack"]![url.replace(/^\/files\/mitre\/cti\/421deacb\w{32}\//, "")];
      if (source && KB_FILES[source.id]) response.end(readFileSync(join(copies, "kb", `${source.id}.tar.gz`)));
      else response.writeHead(single ? 200 : 404).end(single);
    });
    onTestFinished(github.close);
    const online = await install(
      testEnv({}, `[kb]\narchives_url = "${github.url}/archives"\nfiles_url = "${github.url}/files"`),
    );
    expect(await syncKb(online.app, {})).toMatchObject({
      tldr: { records: 1 },
      "mitre-attack": { records: 2 },
      "aws-irp": { status: "failed" },
    });
    await syncKb(online.app, {});
    expect(github.requests.filter((request) => request.includes("tldr"))).toHaveLength(1);
    expect(readdirSync(online.app.path("downloads", "kb"))).toEqual([]);

    const downloadTo = tempDir();
    await syncKb(online.app, { downloadTo });
    const closed = await install();
    await syncKb(closed.app, { from: downloadTo });
    expect((await closed.search("powershell nmap")).data).toEqual((await online.search("powershell nmap")).data);
  });

  it("warns of a stale source, and reports a mirror that cannot be read", async () => {
    const { app, search } = await install(testEnv({}, "stale_after_hours = 1e-9"));
    await syncKb(app, { from: await kbFeeds() });
    expect(await search("nmap", "tldr")).toMatchObject({ total: 1, sources: [{ status: "stale" }] });

    const broken = await install();
    mkdirSync(broken.app.path("mirrors"));
    writeFileSync(
      broken.app.path("mirrors", "kb.db"),
      "not a database, though long enough to be taken for one".repeat(9),
    );
    expect((await broken.search("nmap", "tldr")).sources).toMatchObject([{ status: "failed" }]);
  });
});

describe("vigia kb add", () => {
  function folderOf(files: Record<string, string | Buffer>): string {
    const folder = tempDir();
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return folder;
  }
  const RUNBOOKS = {
    "on call/pager.md": "---\nid: RB-7\ndomains: [cloud]\n---\n# Quokka outage\n\nRestart the quokka.",
    "rotación.MD": "# Rotación de contraseñas\n\nCambia las contraseñas del portal.",
    "binary.md": Buffer.from([1, 2, 3, 0, 0, 4]),
    ".git/hidden.md": "# Hidden\n\nquokka",
  };

  it("is found by a running server, and outlives the folder, a sync and the loss of every index", async () => {
    const { app, env, search } = await install();
    const folder = folderOf(RUNBOOKS);
    symlinkSync(join(folderOf({ "private.md": "quokka" }), "private.md"), join(folder, "link.md"));
    const added = await runCli(
      ["kb", "add", folder, "--source", "Our Runbooks", "--license", "CC0-1.0", "--json"],
      env,
    );
    expect(added.json).toMatchObject({
      source: "our-runbooks",
      documents: 2,
      skipped: [{ path: "binary.md" }, { path: "link.md" }],
    });
    const { data } = await search("quokka");
    expect(data).toMatchObject([
      { external_id: "RB-7", domains: ["cloud"], license: "CC0-1.0", path: "on call/pager.md" },
    ]);
    expect((await search("cómo rotar las contraseñas del portal")).data[0]?.path).toBe("rotación.MD");

    await syncKb(app, { from: await kbFeeds() });
    await app.close();
    for (const path of [folder, app.path("mirrors"), app.path("cache")]) rmSync(path, { recursive: true });
    expect((await (await install(env)).search("quokka")).data).toEqual(data);
  });

  it("replaces a source, keeps it when the new folder is empty, and removes it", async () => {
    const { part, search } = await install();
    await part.add({ folder: folderOf(RUNBOOKS), source: "ours" });
    await expect(part.add({ folder: tempDir(), source: "ours" })).rejects.toThrow("nothing was changed");
    await expect(part.add({ folder: folderOf(RUNBOOKS), source: "tldr" })).rejects.toThrow("another name");
    expect((await search("quokka")).total).toBe(1);
    await part.add({ folder: folderOf({ "new.md": "wombat" }), source: "ours" });
    expect([(await search("quokka")).total, (await search("wombat")).total]).toEqual([0, 1]);
    await part.remove("ours");
    expect((await search("wombat")).total).toBe(0);
  });

  it("reads format 1, and reports a newer one without touching it", async () => {
    const { app, part, search } = await install();
    const first = `{"version":1,"license":"MIT","attribution":"Us","domains":["ir"],"base_url":"https://wiki.example/",
      "added_at":"2026-01-01T00:00:00Z","files":[{"path":"a b.md","text":"wombat"}]}`;
    mkdirSync(app.path("kb"));
    writeFileSync(app.path("kb", "first.json"), first);
    writeFileSync(app.path("kb", "later.json"), '{"version":2}');
    const { data, sources } = await search("wombat");
    expect(data).toMatchObject([{ source: "first", url: "https://wiki.example/a%20b.md" }]);
    expect(sources.at(-1)).toMatchObject({
      name: "later",
      status: "failed",
      detail: expect.stringContaining("newer release"),
    });
    await expect(part.add({ folder: folderOf(RUNBOOKS), source: "later" })).rejects.toThrow("newer release");
    expect(readFileSync(app.path("kb", "later.json"), "utf8")).toBe('{"version":2}');
  });
});
