import { readFile } from "node:fs/promises";
import { worded } from "../../../core/message.ts";
import { decodeUnicode } from "../../../core/unicode-text.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf } from "../id.ts";
import { explainKevRefusal, KEV_FILE, type KevCatalogue, parseKev } from "../kev.ts";
import { readState, writeState } from "../mirror/state.ts";
import { MirrorWriter } from "../mirror/writer.ts";
import type { KevEntry } from "../schema.ts";
import { Unreadable } from "../unreadable.ts";
import { absent, type Outcome, type SyncJob, withFeedFile } from "./job.ts";
import { messages } from "./messages.ts";

/** Without a mirror, the file is only checked and saved. */
export async function syncKev(job: SyncJob, db: Sqlite | undefined): Promise<Outcome | undefined> {
  const loading = withFeedFile(job, "kev", KEV_FILE, async (path): Promise<Outcome> => {
    const catalogue = parseKev(JSON.parse(decodeUnicode(await readFile(path))));
    return db
      ? db.transaction(() => replaceKev(db, catalogue))
      : { status: "downloaded", records: catalogue.entries.size };
  });
  const outcome = await (job.from === undefined ? loading.catch(explainKevRefusal) : loading);
  return outcome ?? absent(job, KEV_FILE);
}

/** An entry that the catalogue lacks is removed: CISA does withdraw some. */
function replaceKev(db: Sqlite, { released, entries }: KevCatalogue): Outcome {
  if (Date.parse(released) < Date.parse(readState(db).kev?.released ?? "")) {
    return { status: "unchanged", ...worded("message", messages.kev_older({ date: released.slice(0, 10) })) };
  }
  const before = new Map(
    db.all<{ key: number; entry: string }>("SELECT key, entry FROM kev").map(({ key, entry }) => [key, entry]),
  );
  const changes = new Map<number, KevEntry | null>(Array.from(before.keys(), (key) => [key, null]));
  for (const [id, entry] of entries) {
    const key = keyOf(id);
    if (key === undefined) throw new Unreadable(messages.kev_bad_id({ id }));
    if (before.get(key) === JSON.stringify(entry)) changes.delete(key);
    else changes.set(key, entry);
  }
  const writer = new MirrorWriter(db);
  for (const [key, entry] of changes) writer.putKev(key, entry);
  writer.finish();
  writeState(db, "kev", { fetched_at: new Date().toISOString(), released });
  return { status: changes.size > 0 ? "loaded" : "unchanged", records: entries.size };
}
