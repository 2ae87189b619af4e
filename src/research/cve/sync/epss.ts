import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { worded } from "../../../core/message.ts";
import { decodeUnicode } from "../../../core/unicode-text.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf } from "../id.ts";
import { bandOf } from "../mirror/format.ts";
import { readState, writeState } from "../mirror/state.ts";
import { MirrorWriter } from "../mirror/writer.ts";
import { Unreadable } from "../unreadable.ts";
import { readFeedFile } from "./feed-file.ts";
import { absent, type Outcome, type SyncJob, withFeedFile } from "./job.ts";
import { messages } from "./messages.ts";

const CURRENT_FILE = "epss_scores-current.csv.gz";
const FILE_NAME = /^epss_scores-(current|\d{4}-\d\d-\d\d)\.csv(\.gz)?$/;

interface EpssFile {
  model: string;
  date: string;
  sha256: string;
  rows: Iterable<[key: number, score: number, percentile: number]>;
}

/** Without a mirror, the file is only checked and saved. */
export async function syncEpss(job: SyncJob, db: Sqlite | undefined): Promise<Outcome | undefined> {
  const name = await newestFile(job);
  const outcome = await withFeedFile(job, "epss", name, async (path): Promise<Outcome> => {
    const file = parseEpss(decodeUnicode(await buffer(await readFeedFile(path))));
    job.report({ type: "progress", ...worded("label", messages.loading_epss()), done: 0, total: null });
    return db ? db.transaction(() => replaceEpss(db, file)) : { status: "downloaded", records: [...file.rows].length };
  });
  return outcome ?? absent(job, name);
}

/** "current" sorts after every date, and is what `--download-to` saves. */
async function newestFile({ feeds, from, signal }: SyncJob): Promise<string> {
  const listed = (await feeds.epss.list()) ?? (from === undefined ? [] : await namesOnIndexPage());
  return (
    listed
      .filter((name) => FILE_NAME.test(name))
      .sort()
      .at(-1) ?? CURRENT_FILE
  );

  /** A plain file server has no redirect from "current" to a date, but most list their folders. */
  async function namesOnIndexPage(): Promise<string[]> {
    if ((await feeds.epss.size(CURRENT_FILE, signal)) !== null) return [];
    const page = await feeds.epss.text("", signal).catch(() => null);
    return page?.match(/epss_scores-[\d-]{10}\.csv\.gz/g) ?? [];
  }
}

function parseEpss(text: string): EpssFile {
  const [header = "", model, date] =
    /^"?#model_version:([^,]*),score_date:(\d{4}-\d\d-\d\d).*\n.*cve.+epss.+percentile.*\n/i.exec(text) ?? [];
  if (model === undefined || date === undefined) throw new Unreadable(messages.epss_without_header());
  function* rows(): Generator<[number, number, number]> {
    let count = 0;
    for (const [line] of text.slice(header.length).matchAll(/^.*[^\s,].*$/gm)) {
      const [id = "", score, percentile] = line.replaceAll('"', "").split(",");
      const key = keyOf(id.trim());
      if (key === undefined || !isFraction(score) || !isFraction(percentile)) {
        throw new Unreadable(messages.epss_bad_row({ row: count + 1 }));
      }
      count++;
      yield [key, Number(score), Number(percentile)];
    }
    if (count === 0) throw new Unreadable(messages.epss_empty());
  }
  return { model, date, sha256: createHash("sha256").update(text).digest("hex"), rows: rows() };
}

function isFraction(text: string | undefined): boolean {
  return !!text?.trim() && Number(text) >= 0 && Number(text) <= 1;
}

function replaceEpss(db: Sqlite, { model, date, sha256, rows }: EpssFile): Outcome {
  const loaded = readState(db).epss;
  if (loaded && date < loaded.date) return { status: "unchanged", ...worded("message", messages.epss_older({ date })) };
  const state = { fetched_at: new Date().toISOString(), date, model, sha256 };
  writeState(db, "epss", state);
  // Not by the date: a whole copy must be able to replace one of the same day that was cut short.
  if (loaded?.sha256 === sha256) return { status: "unchanged" };

  db.run("DELETE FROM epss");
  let records = 0;
  for (const row of rows) records += db.run("INSERT OR REPLACE INTO epss VALUES (?, ?, ?)", ...row);
  const moved: number[] = [];
  for (const { key, band, score } of db
    .statement("SELECT key, band, score FROM listing LEFT JOIN epss USING (key)")
    .iterate()) {
    if (bandOf(score) !== band) moved.push(key);
  }
  const writer = new MirrorWriter(db);
  for (const key of moved) writer.reindex(key);
  writer.finish();
  return { status: "loaded", records };
}
