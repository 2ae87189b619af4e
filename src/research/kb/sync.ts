import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { type Message, messageIn, worded } from "../../core/message.ts";
import { explanationOf, invalidInput, toProblem, unavailable } from "../../core/problem.ts";
import type { SyncOptions, SyncStep } from "../../core/sync.ts";
import { decodeUnicode } from "../../core/unicode-text.ts";
import type { Feed } from "../../net/feed.ts";
import { openMirror, type Sqlite } from "../../store/sqlite.ts";
import { withSyncLock } from "../../store/sync-lock.ts";
import { type Checkout, readArchive, writeArchive } from "./archive.ts";
import { COLLECTION_FORMAT, READING_VERSION } from "./collection-format.ts";
import { compact, replaceSource } from "./collection-writer.ts";
import type { KbSource, Reading } from "./document.ts";
import { readAttack } from "./formats/attack.ts";
import { readCapec } from "./formats/capec.ts";
import { readPages } from "./formats/pages.ts";
import { messages } from "./messages.ts";
import { KB_SOURCES } from "./sources.ts";

/** A folder of `SOURCE.tar.gz`, or GitHub's two hosts: one for whole repositories and one for single files. */
export type Origin = { copies: Feed } | { archives: Feed; singleFiles: Feed };

interface KbSync extends Omit<SyncOptions, "from"> {
  origin: Origin;
  mirrorPath: string;
  downloads: string;
}

type Outcome = Omit<SyncStep, "source" | "item">;

const LICENSE_FILE = /^(licen[cs]e|notice)[^/]*$/i;

export async function syncKb(job: KbSync): Promise<void> {
  const { downloadTo, mirrorPath } = job;
  if (downloadTo !== undefined) return eachSource(job, (source) => saveCopy(source, downloadTo, job));
  await withSyncLock(mirrorPath, async () => {
    const db = openMirror(mirrorPath, COLLECTION_FORMAT);
    try {
      let hasChanged = false;
      await eachSource(job, async (source) => {
        try {
          const outcome = await load(source, db, job);
          hasChanged ||= outcome?.status === "loaded";
          return outcome;
        } catch (error) {
          if (!job.signal.aborted)
            db.run("REPLACE INTO failures VALUES (?, ?)", source.id, reasonOf(source, error).text);
          throw error;
        }
      });
      if (hasChanged) compact(db);
    } finally {
      db.close();
    }
  });
}

/** `work` gives undefined for a source that the folder of copies does not hold. */
async function eachSource(job: KbSync, work: (source: KbSource) => Promise<Outcome | undefined>): Promise<void> {
  for (const source of KB_SOURCES) {
    job.signal.throwIfAborted();
    const outcome = await work(source).catch((error: unknown): Outcome => {
      job.signal.throwIfAborted();
      return { status: "failed", ...worded("message", reasonOf(source, error)) };
    });
    if (outcome) job.report({ type: "step", step: { source: "kb", item: source.id, ...outcome } });
  }
}

/** The only input here is the archive, and what a decompressor or a parser throws at it counts as internal. */
function reasonOf(source: KbSource, error: unknown): Message {
  const problem = toProblem(error);
  return problem.code === "internal" || problem.code === "invalid_input"
    ? messages.archive_unreadable({ source: source.id, cause: explanationOf(error) })
    : messageIn(problem, "message");
}

async function saveCopy(source: KbSource, folder: string, job: KbSync): Promise<Outcome | undefined> {
  const checkout = await (await locate(source, job))?.open();
  if (!checkout) return undefined;
  const { drafts } = read(source, checkout);
  await writeArchive(join(folder, "kb", `${source.id}.tar.gz`), source.id, checkout);
  return { status: "downloaded", records: drafts.length };
}

async function load(source: KbSource, db: Sqlite, job: KbSync): Promise<Outcome | undefined> {
  const located = await locate(source, job);
  if (!located) return undefined;
  const stamp = `${READING_VERSION}:${located.identity}`;
  const fetchedAt = new Date().toISOString();
  if (db.run("UPDATE sources SET fetched_at = ? WHERE id = ? AND stamp = ?", fetchedAt, source.id, stamp) > 0) {
    db.run("DELETE FROM failures WHERE source = ?", source.id);
    return { status: "unchanged" };
  }
  const checkout = await located.open();
  const { drafts, broken } = read(source, checkout);
  const licenses = [...checkout.files].filter(([path]) => LICENSE_FILE.test(path));
  const licenseText = licenses.map(([, bytes]) => decodeUnicode(bytes)).join("\n\n");
  replaceSource(db, { credit: source, drafts, licenseText, stamp, fetchedAt });
  const outcome: Outcome = { status: "loaded", records: drafts.length };
  if (broken.length === 0) return outcome;
  const message = messages.documents_skipped({ faults: broken.slice(0, 3) });
  return { ...outcome, skipped: broken.length, ...worded("message", message) };
}

/** `identity` tells whether the source has changed. A pinned commit cannot, so it is not even downloaded again. */
async function locate(
  source: KbSource,
  { origin, downloads, signal, report }: KbSync,
): Promise<{ identity: string; open(): Promise<Checkout> } | undefined> {
  const { id, repo, commit, paths } = source;
  const wanted = (path: string): boolean => holdsDocuments(source, path) || LICENSE_FILE.test(path);

  /** Uses a file, then removes it if it was downloaded. */
  async function withFile<T>(feed: Feed, path: string, use: (file: string) => Promise<T>): Promise<T | undefined> {
    const saveAs = join(downloads, `${id}-${commit}-${path.split("/").at(-1)}`);
    const onProgress = (done: number, total: number | null): void =>
      report({ type: "progress", ...worded("label", messages.downloading({ source: id })), done, total });
    const file = await feed.file(path, { saveAs, signal, onProgress });
    return file === null ? undefined : use(file).finally(() => rm(saveAs, { force: true }));
  }
  async function required<T>(feed: Feed, path: string, use: (file: string) => Promise<T>): Promise<T> {
    const result = await withFile(feed, path, use);
    if (result === undefined) throw unavailable(messages.file_absent({ path }));
    return result;
  }

  if ("copies" in origin) {
    const checkout = await withFile(origin.copies, `${id}.tar.gz`, (file) => readArchive(file, wanted, signal));
    return checkout && { identity: digestOf(checkout), open: async () => checkout };
  }
  async function open(archives: Feed, singleFiles: Feed): Promise<Checkout> {
    if (typeof paths !== "string") {
      return required(archives, `${repo}/tar.gz/${commit}`, (file) => readArchive(file, wanted, signal));
    }
    const files = new Map<string, Uint8Array>();
    for (const path of [paths, "LICENSE.txt"]) {
      files.set(path, await required(singleFiles, `${repo}/${commit}/${path}`, (file) => readFile(file)));
    }
    return { files, commit };
  }
  return { identity: commit, open: () => open(origin.archives, origin.singleFiles) };
}

function digestOf({ files, commit = "" }: Checkout): string {
  const hash = createHash("sha256").update(commit);
  for (const [path, bytes] of files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest("hex");
}

function holdsDocuments({ paths }: KbSource, path: string): boolean {
  return typeof paths === "string" ? path === paths : paths.test(path);
}

function read(source: KbSource, checkout: Checkout): Reading {
  const files = new Map([...checkout.files].filter(([path]) => holdsDocuments(source, path)));
  if (files.size === 0) throw invalidInput(messages.no_expected_files());
  const blobs = `https://github.com/${source.repo}/blob/${checkout.commit ?? source.commit}`;
  const { drafts, broken } = source.format
    ? { attack: readAttack, capec: readCapec }[source.format](files)
    : readPages(files, {
        ...source,
        url: (page) => source.url?.(page) ?? `${blobs}/${page.path.split("/").map(encodeURIComponent).join("/")}`,
      });
  // Loading nothing would replace the last good edition with an empty one.
  if (drafts.length === 0) throw invalidInput(messages.no_documents());
  const byKey = new Map(drafts.map((draft) => [draft.key, draft]));
  const repeated = drafts.filter((draft) => byKey.get(draft.key) !== draft);
  return {
    drafts: [...byKey.values()],
    broken: [...broken, ...repeated.map(({ key }) => messages.document_repeated({ key }))],
  };
}
