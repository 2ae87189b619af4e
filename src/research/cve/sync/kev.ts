import { readFile } from "node:fs/promises";
import { worded } from "../../../core/message.ts";
import { decodeUnicode } from "../../../core/unicode-text.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf } from "../id.ts";
import { explainKevRefusal, KEV_FILE, type KevCatalogue, parseKev } from "../kev.ts";
import { readState, writeState } from "../mirror/state.ts";
import { MirrorWriter } from "../mirror/writer.ts";
import { productKey, vendorKey } from "../names.ts";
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

/** The whole table is replaced, because CISA also removes entries. */
function replaceKev(db: Sqlite, { released, entries }: KevCatalogue): Outcome {
  if (Date.parse(released) < Date.parse(readState(db).kev?.released ?? "")) {
    return { status: "unchanged", ...worded("message", messages.kev_older({ date: released.slice(0, 10) })) };
  }
  const before = new Map(
    db.all<{ key: number; entry: string }>("SELECT key, entry FROM kev").map(({ key, entry }) => [key, entry]),
  );
  const changed = new Set(before.keys());
  db.run("DELETE FROM kev");
  for (const [id, entry] of entries) {
    const key = keyOf(id);
    if (key === undefined) throw new Unreadable(messages.kev_bad_id({ id }));
    const vendor = vendorKey(entry.vendor);
    const json = JSON.stringify(entry);
    const ransomware = Number(entry.ransomware === "known");
    db.run(
      "INSERT INTO kev VALUES (?, ?, ?, ?, ?, ?)",
      key,
      vendor,
      productKey(entry.product, vendor),
      entry.date_added,
      ransomware,
      json,
    );
    if (before.get(key) === json) changed.delete(key);
    else changed.add(key);
  }
  const writer = new MirrorWriter(db);
  for (const key of changed) writer.reindex(key);
  writer.flush();
  writeState(db, "kev", { fetched_at: new Date().toISOString(), released });
  return { status: changed.size > 0 ? "loaded" : "unchanged", records: entries.size };
}
