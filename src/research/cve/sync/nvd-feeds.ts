import { createHash } from "node:crypto";
import { readFile, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS } from "../../../core/limits.ts";
import { worded } from "../../../core/message.ts";
import { Failure, unavailable } from "../../../core/problem.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { NVD_READING } from "../mirror/format.ts";
import { filesToReadAgain, readState, writeState } from "../mirror/state.ts";
import { MirrorWriter } from "../mirror/writer.ts";
import { factsFromNvd } from "../record/from-nvd.ts";
import { Unreadable } from "../unreadable.ts";
import { readFeedFile } from "./feed-file.ts";
import { type Outcome, runStep, type SyncJob, withFeedFile } from "./job.ts";
import { messages } from "./messages.ts";
import { metaName, type NvdFile, type NvdPlan, parseMeta } from "./nvd-plan.ts";
import { nvdItems } from "./nvd-stream.ts";

/** The `modified` file reaches back eight days. */
export const MODIFIED_REACH_MS = 7 * DAY_MS;
/** Bytes of mirror for each byte of feed JSON: measured at about 0.53, with room for the write-ahead log. */
const MIRROR_GROWTH = 0.7;

/** Says what a sync will fetch, and throws if it would not fit on the disk. */
export async function announce(job: SyncJob, plan: NvdPlan, db: Sqlite | undefined, folder: string): Promise<void> {
  const state = db ? readState(db) : {};
  const again = plan.files.filter(({ name }) => filesToReadAgain(state).includes(name)).length;
  if (again > 0) job.report({ type: "notice", ...worded("message", messages.reading_again({ count: again })) });
  const fresh = plan.files.filter(({ name }) => !state.nvd_files?.[name]);
  if (fresh.length === 0) return;
  const sum = (field: "size" | "gzipSize"): number =>
    fresh.reduce((total, { meta }) => total + (meta?.[field] ?? 0), 0);
  const needed = Math.round(db ? sum("size") * MIRROR_GROWTH : sum("gzipSize"));
  const { bavail, bsize } = await statfs(folder);
  const files = { count: fresh.length, action: (await job.feeds.nvd.list()) ? "read" : "download" } as const;
  const space = { needed_bytes: needed, free_bytes: bavail * bsize };
  if (needed > space.free_bytes) {
    throw unavailable(messages.disk_too_small({ ...space, folder }), { rule: "disk_full" });
  }
  // A copy's .meta files may be missing, or give no sizes.
  const isSized = fresh.every(({ meta }) => meta?.size && meta.gzipSize);
  const notice = isSized
    ? messages.sized_files_ahead({ ...files, ...space, bytes: sum("gzipSize") })
    : messages.files_ahead(files);
  job.report({ type: "notice", ...worded("message", notice) });
}

/** Loads each file that has changed, and says whether all went well. Without a mirror, they are checked and saved. */
export async function syncNvdFiles(job: SyncJob, plan: NvdPlan, db: Sqlite | undefined): Promise<boolean> {
  let isWhole = plan.isWhole;
  for (const file of plan.files) {
    const succeeded = await runStep(job, "nvd", file.name, () => syncWithSecondTry(job, file, db));
    isWhole &&= succeeded;
  }
  if (db && isWhole && plan.files.length > 0) markComplete(db, plan.files);
  return isWhole;
}

async function syncWithSecondTry(job: SyncJob, file: NvdFile, db: Sqlite | undefined): Promise<Outcome> {
  try {
    return await syncFile(job, file, db);
  } catch (error) {
    const isFetchFailure = error instanceof Failure && !(error instanceof Unreadable);
    if (isFetchFailure || job.signal.aborted || (await job.feeds.nvd.list())) throw error;
    // The file and its checksum are two requests, and NVD may have rebuilt it in between.
    file.meta = parseMeta((await job.feeds.nvd.text(metaName(file.name), job.signal)) ?? "");
    return syncFile(job, file, db);
  }
}

async function syncFile(job: SyncJob, file: NvdFile, db: Sqlite | undefined): Promise<Outcome> {
  const { name, fileName, meta } = file;
  const savedMeta = join(job.downloadTo ?? "", "nvd", metaName(name));
  const state = db && readState(db);
  const isHeld = state
    ? state.nvd_files?.[name] === meta?.sha256 && !filesToReadAgain(state).includes(name)
    : (await readFile(savedMeta, "utf8").catch(() => "")) === meta?.text;
  if (meta && isHeld) return { status: "unchanged" };

  const outcome = await withFeedFile(job, "nvd", fileName, async (path): Promise<Outcome> => {
    if (db) return db.longTransaction(() => loadFile(job, file, path, db));
    let records = 0;
    await readChecked(job, file, path, (items) => {
      records += items.length;
    });
    return { status: "downloaded", records };
  });
  if (!outcome) throw unavailable(messages.meta_without_file({ meta: metaName(name), file: fileName }));
  if (!db && meta) await writeFile(savedMeta, meta.text);
  return outcome;
}

/** One transaction: a file that turns out corrupt, or a process that is killed, leaves the mirror as it was. */
async function loadFile(job: SyncJob, file: NvdFile, path: string, db: Sqlite): Promise<Outcome> {
  const writer = new MirrorWriter(db);
  const counts = { records: 0, skipped: 0 };
  const sha256 = await readChecked(job, file, path, (items) => putItems(writer, items, counts));
  writer.finish();
  const { nvd, nvd_files, nvd_readings } = readState(db);
  writeState(db, "nvd_readings", { ...nvd_readings, [file.name]: NVD_READING });
  writeState(db, "nvd_files", { ...nvd_files, [file.name]: sha256 });
  // The mirror answers from its first file on, saying which years it lacks.
  if (!nvd) writeState(db, "nvd", { fetched_at: new Date().toISOString() });
  return { status: "loaded", ...counts };
}

export function putItems(
  writer: MirrorWriter,
  items: readonly unknown[],
  counts: { records: number; skipped: number },
): void {
  for (const item of items) {
    const facts = factsFromNvd(item);
    if (facts && writer.put(facts) !== "broken") counts.records++;
    else counts.skipped++;
  }
}

/** Hands over the items, then returns the file's checksum or throws if it is not the one published. */
async function readChecked(
  job: SyncJob,
  { name, meta }: NvdFile,
  path: string,
  take: (items: unknown[]) => void,
): Promise<string> {
  const hash = createHash("sha256");
  const label = worded("label", messages.reading_nvd({ name }));
  const chunks = await readFeedFile(path, (done, total) => job.report({ type: "progress", ...label, done, total }));
  async function* hashed(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      job.signal.throwIfAborted();
      hash.update(chunk);
      yield chunk;
    }
  }
  for await (const items of nvdItems(hashed())) take(items);
  const sha256 = hash.digest("hex");
  if (meta && sha256 !== meta.sha256) throw new Unreadable(messages.checksum_wrong());
  return sha256;
}

function markComplete(db: Sqlite, files: readonly NvdFile[]): void {
  const { nvd, nvd_files = {} } = readState(db);
  const now = new Date().toISOString();
  const dates = files.flatMap(({ meta }) => meta?.modified ?? []).sort();
  // A year's file is rebuilt only when it changes, so the date of `modified` is the one that tells how new they all are.
  const upTo = files.find(({ name }) => name === "modified")?.meta?.modified ?? dates.at(-1) ?? "";
  const before = nvd?.complete_up_to ?? "";
  const sawEveryYear = Object.keys(nvd_files).every(
    (name) => !/^\d/.test(name) || files.some((file) => file.name === name),
  );
  const leavesNoGap = sawEveryYear || Date.parse(upTo) - Date.parse(before) < MODIFIED_REACH_MS;
  const completeUpTo = (leavesNoGap && upTo > before ? upTo : before) || undefined;
  writeState(db, "nvd", {
    fetched_at: now,
    complete_up_to: completeUpTo,
    reconciled_at: sawEveryYear ? now : nvd?.reconciled_at,
    newest_record: completeUpTo ? undefined : newestRecord(db),
  });
}

function newestRecord(db: Sqlite): string | undefined {
  return db.get<{ newest: string | null }>("SELECT max(modified) AS newest FROM record")?.newest ?? undefined;
}
