import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;

/** Goes through thousands of look-ups in slices, between which a server answers others and a cancellation is seen. */
export async function eachPaced<Item>(
  items: Iterable<Item>,
  signal: AbortSignal,
  work: (item: Item) => void,
): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    signal.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
