/** The two ends of a sync on a thread of its own, which a server uses so that its requests never wait for one. */
import { once } from "node:events";
import { parentPort, Worker } from "node:worker_threads";
import { SECOND_MS } from "../core/limits.ts";
import type { SyncOptions } from "../core/sync.ts";
import type { Mirror } from "./mirror.ts";

const STOP_GRACE_MS = 3 * SECOND_MS;

/** `script` is a built worker that calls `syncForParent`. */
export async function syncInThread(
  script: string,
  workerData: unknown,
  { signal, report }: Pick<SyncOptions, "signal" | "report">,
): Promise<void> {
  const worker = new Worker(script, { workerData }).on("message", report);
  const stop = (): void => {
    worker.postMessage("stop");
    setTimeout(() => void worker.terminate(), STOP_GRACE_MS).unref();
  };
  signal.addEventListener("abort", stop);
  try {
    await once(worker, "exit");
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

export function syncForParent(mirror: Mirror, from: string | undefined): Promise<void> {
  const stop = new AbortController();
  parentPort?.once("message", () => stop.abort());
  return mirror.sync({ from, signal: stop.signal, report: (event) => parentPort?.postMessage(event) });
}
