import { archivedRecords } from "./archive.ts";
import { modifiedMsOf, newestOf, readIncoming } from "./incoming.ts";
import type { StoredRecord } from "./mirror-writer.ts";

/** The dates, in milliseconds, of an export that is older than the mirror's copy of its ecosystem. */
export interface OlderExport {
  exportMs: number;
  mirrorMs: number;
}

/**
 * An export carries no date of its own, so it is as new as its newest record. Undefined unless it is older than the
 * mirror, which is settled by the first record that is as new as the mirror's newest.
 */
export async function olderExport(
  path: string,
  stored: ReadonlyMap<string, StoredRecord>,
  signal: AbortSignal,
): Promise<OlderExport | undefined> {
  const mirrorMs = newestOf(Array.from(stored.values(), (copy) => copy.modified_ms));
  if (mirrorMs === 0) return undefined;
  let exportMs = 0;
  const unread = new Set<string>();
  for await (const record of archivedRecords(path)) {
    signal.throwIfAborted();
    const copy = stored.get(record.id);
    const modifiedMs =
      copy && copy.crc === record.crc ? copy.modified_ms : await readIncoming(record).then(modifiedMsOf, () => null);
    if (modifiedMs === null) unread.add(record.id);
    else exportMs = Math.max(exportMs, newestOf([modifiedMs]));
    if (exportMs >= mirrorMs) return undefined;
  }
  // The export is not older merely because the record that would date it is broken.
  const comparable = Array.from(stored).flatMap(([id, copy]) => (unread.has(id) ? [] : copy.modified_ms));
  return exportMs < newestOf(comparable) ? { exportMs, mirrorMs } : undefined;
}
