import { isRecord } from "../../../core/input.ts";
import { tryParseJson } from "../../../core/json.ts";
import { MIB } from "../../../core/limits.ts";
import { Unreadable } from "../unreadable.ts";
import { messages } from "./messages.ts";

const LIST_START = /"vulnerabilities"\s*:\s*\[/;
const ITEM_KEY = Buffer.from('"cve"');
/** Many times the largest record known. More than this with no whole record in it is not a feed. */
const MAX_PENDING_BYTES = 16 * MIB;

/**
 * The items of an NVD feed, a batch at a time. A year's file is close to the longest string that V8 can hold, and a
 * tokenizer in JavaScript is several times slower than JSON.parse. So the bytes are cut just before an item's opening
 * `{"cve"`, and JSON.parse reads each piece; if it accepts the piece, the cut was indeed between two items.
 */
export async function* nvdItems(chunks: AsyncIterable<Buffer>): AsyncGenerator<unknown[]> {
  let pending: Buffer = Buffer.alloc(0);
  let isInList = false;
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    if (pending.length > MAX_PENDING_BYTES) throw new Unreadable(messages.nvd_corrupt());
    if (!isInList) {
      const start = LIST_START.exec(pending.toString("latin1"));
      if (!start) continue;
      pending = pending.subarray(start.index + start[0].length);
      isInList = true;
    }
    const cut = lastItemStart(pending);
    const items = cut && tryParseJson(`[${pending.toString("utf8", 0, cut.comma)}]`);
    if (!cut || !Array.isArray(items)) continue;
    pending = pending.subarray(cut.brace);
    yield items;
  }
  const tail = isInList ? tryParseJson(`{"items":[${pending.toString()}`) : undefined;
  if (!isRecord(tail) || !Array.isArray(tail.items)) throw new Unreadable(messages.nvd_cut_short());
  yield tail.items;
}

/** Where the last `, { "cve"` lies. */
function lastItemStart(bytes: Buffer): { comma: number; brace: number } | undefined {
  const before = (index: number): number => {
    let at = index - 1;
    while (at >= 0 && (bytes[at] ?? 0) <= 0x20) at--;
    return at;
  };
  for (let key = bytes.lastIndexOf(ITEM_KEY); key > 0; key = bytes.lastIndexOf(ITEM_KEY, key - 1)) {
    const brace = before(key);
    const comma = before(brace);
    if (bytes[brace] === 0x7b && bytes[comma] === 0x2c) return { comma, brace };
  }
  return undefined;
}
