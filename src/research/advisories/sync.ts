import { copyFile, mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { lazy } from "../../core/lazy.ts";
import { joined, type Message, messageIn, verbatim, worded } from "../../core/message.ts";
import { toProblem, unavailable } from "../../core/problem.ts";
import type { SyncOptions, SyncStep } from "../../core/sync.ts";
import { excerpt } from "../../core/text.ts";
import { openMirror, type Sqlite } from "../../store/sqlite.ts";
import { withSyncLock } from "../../store/sync-lock.ts";
import type { Ecosystem } from "../../versions/ecosystems.ts";
import { archivedRecords } from "./archive.ts";
import { fetchChanges } from "./changes.ts";
import { type OlderExport, olderExport } from "./export-date.ts";
import { messages } from "./messages.ts";
import { MIRROR_STEPS } from "./mirror.ts";
import { MirrorWriter } from "./mirror-writer.ts";
import { type Selection, selectEcosystems } from "./selection.ts";
import { messages as syncMessages } from "./sync-messages.ts";

interface OsvSync extends SyncOptions, Selection {
  mirrorPath: string;
  downloadFolder: string;
}

type Outcome = Omit<SyncStep, "source" | "item">;

/** Each ecosystem is loaded in one transaction, so that a failure leaves it as it was and does not cost the others. */
export async function syncOsv(sync: OsvSync): Promise<void> {
  const { downloadTo } = sync;
  const ecosystems = await selectEcosystems(sync);
  if (ecosystems.length === 0) return;
  if (downloadTo !== undefined) return reportEach(ecosystems, sync, (ecosystem) => save(ecosystem, sync, downloadTo));
  await withSyncLock(sync.mirrorPath, async () => {
    const db = openMirror(sync.mirrorPath, MIRROR_STEPS);
    try {
      await reportEach(ecosystems, sync, (ecosystem) => db.longTransaction(() => load(db, ecosystem, sync)));
      db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } finally {
      db.close();
    }
  });
}

async function reportEach(
  ecosystems: readonly Ecosystem[],
  sync: OsvSync,
  work: (ecosystem: Ecosystem) => Promise<Outcome>,
): Promise<void> {
  for (const ecosystem of ecosystems) {
    const outcome = await work(ecosystem).catch((error: unknown): Outcome => {
      sync.signal.throwIfAborted();
      return { status: "failed", ...worded("message", messageIn(toProblem(error), "message")) };
    });
    sync.report({ type: "step", step: { source: "osv", item: ecosystem.name, ...outcome } });
  }
}

async function load(db: Sqlite, ecosystem: Ecosystem, sync: OsvSync): Promise<Outcome> {
  const writer = new MirrorWriter(db, ecosystem);
  const changes = writer.isOutdated ? null : await fetchChanges(sync.feed, ecosystem.name, writer.stored, sync.signal);
  for (const record of changes ?? []) await writer.put(record);
  const older = changes ? undefined : await loadArchive(writer, ecosystem, sync);
  const records = writer.finish(older !== undefined);
  const [fault] = writer.faults;
  const remarks = [
    older && syncMessages.older_export({ export_date: dayOf(older.exportMs), mirror_date: dayOf(older.mirrorMs) }),
    fault && messages.first_broken_record({ fault: shortened(fault, 200) }),
  ].filter((remark) => remark !== undefined);
  return {
    status: writer.changed > 0 ? "loaded" : "unchanged",
    records,
    ...(fault && { skipped: writer.faults.length }),
    ...(remarks.length > 0 && worded("message", joined(...remarks))),
  };
}

function dayOf(ms: number): string {
  return new Date(ms).toISOString().slice(0, 10);
}

/** A message that has to be cut loses its code, since its values would hold what the text leaves out. */
function shortened(message: Message, maxChars: number): Message {
  const text = excerpt(message.text, maxChars);
  return text === message.text ? message : verbatim(text);
}

/** Resolves to the export's dates if it is older than the mirror. What such an export lacks is not dropped. */
async function loadArchive(
  writer: MirrorWriter,
  ecosystem: Ecosystem,
  sync: OsvSync,
): Promise<OlderExport | undefined> {
  const saveAs = join(sync.downloadFolder, `${ecosystem.name}.zip`);
  const path = await fetchArchive(ecosystem, sync, saveAs);
  const label = worded("label", messages.loading({ ecosystem: ecosystem.name }));
  const present = new Set<string>();
  // Dating the export takes a pass of its own, which one that differs in nothing is spared.
  const age = lazy(() => olderExport(path, writer.stored, sync.signal));
  let older: OlderExport | undefined;
  try {
    for await (const record of archivedRecords(path)) {
      sync.signal.throwIfAborted();
      if (present.size % 500 === 0) {
        sync.report({ type: "progress", ...label, done: record.progress, total: 1 });
      }
      present.add(record.id);
      if (writer.stored.get(record.id)?.crc === record.crc) continue;
      older = await age();
      await writer.put(record, older !== undefined);
    }
    // Loading it would turn every package of the ecosystem into an all-clear.
    if (present.size <= writer.faults.length) throw unavailable(messages.archive_without_records());
    const absent = [...writer.stored.keys()].filter((id) => !present.has(id));
    if (absent.length > 0) older = await age();
    if (!older) for (const id of absent) writer.remove(id);
    return older;
  } finally {
    await rm(saveAs, { force: true });
  }
}

async function fetchArchive({ name }: Ecosystem, { feed, signal, report }: OsvSync, saveAs: string): Promise<string> {
  const label = worded("label", messages.downloading({ ecosystem: name }));
  const path = await feed.file(`${name}/all.zip`, {
    saveAs,
    signal,
    onProgress: (done, total) => report({ type: "progress", ...label, done, total }),
  });
  if (path === null) throw unavailable(messages.archive_absent({ ecosystem: name }));
  return path;
}

async function save(ecosystem: Ecosystem, sync: OsvSync, folder: string): Promise<Outcome> {
  const saveAs = join(folder, "osv", ecosystem.name, "all.zip");
  const path = await fetchArchive(ecosystem, sync, saveAs);
  if (path !== saveAs) {
    await mkdir(dirname(saveAs), { recursive: true });
    await copyFile(path, `${saveAs}.part`);
    await rename(`${saveAs}.part`, saveAs);
  }
  return { status: "downloaded" };
}
