import pLimit from "p-limit";
import { SECOND_MS } from "../../core/limits.ts";
import type { Feed } from "../../net/feed.ts";
import { type IncomingRecord, newestOf } from "./incoming.ts";
import type { StoredRecord } from "./mirror-writer.ts";

/** Past this, the archive is the quicker way. */
const MAX_SINGLE_FETCHES = 1000;
const FETCHES_AT_ONCE = 8;

/**
 * The records that the bucket's index shows to be new or changed. Null where the whole archive is needed: at a first
 * load, from a folder, after many changes, when records have gone, when the index is older than the mirror, or when
 * the index or a record is not there.
 *
 * Every line is compared with the stored record's own time, not with that of the last sync: OSV imports records late,
 * and a record's file may be written, or leave a cache, after the index that lists it.
 */
export async function fetchChanges(
  feed: Feed,
  ecosystem: string,
  stored: ReadonlyMap<string, StoredRecord>,
  signal: AbortSignal,
): Promise<IncomingRecord[] | null> {
  const isFolder = (await feed.list()) !== null;
  if (stored.size === 0 || isFolder) return null;
  const index = parseIndex((await feed.text(`${ecosystem}/modified_id.csv`, signal)) ?? "");
  if (!index || [...stored.keys()].some((id) => !index.has(id))) return null;
  // To the second, as the two times may not have the same precision.
  const mirrorMs = newestOf(Array.from(stored.values(), (copy) => copy.modified_ms));
  if (mirrorMs - newestOf([...index.values()]) >= SECOND_MS) return null;
  const isNewer = (id: string, listedMs: number): boolean => listedMs - (stored.get(id)?.modified_ms ?? 0) >= SECOND_MS;
  const changed = [...index].filter(([id, listedMs]) => isNewer(id, listedMs));
  if (changed.length > MAX_SINGLE_FETCHES) return null;

  const limit = pLimit(FETCHES_AT_ONCE);
  let isComplete = true;
  const records: IncomingRecord[] = [];
  await limit
    .map(changed, async ([id]) => {
      const text = isComplete ? await feed.text(`${ecosystem}/${id}.json`, signal) : null;
      if (text === null) isComplete = false;
      else records.push({ id, read: () => Buffer.from(text) });
    })
    .finally(() => limit.clearQueue());
  return isComplete ? records : null;
}

/** Lines of "TIME,ID". Undefined if any is something else, such as a proxy's error page. */
function parseIndex(text: string): Map<string, number> | undefined {
  const index = new Map<string, number>();
  for (const line of text.trim().split("\n")) {
    const [, time = "", id] = /^([^,]+),(\w[\w.:-]*)$/.exec(line.trim()) ?? [];
    const listedMs = Date.parse(time);
    if (id === undefined || Number.isNaN(listedMs)) return undefined;
    index.set(id, listedMs);
  }
  return index;
}
