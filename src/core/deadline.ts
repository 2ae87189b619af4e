import type { Message } from "./message.ts";
import { Failure } from "./problem.ts";

/**
 * Runs `work` with a signal that aborts when `signal` does or `ms` pass, and rejects at that moment even if the work
 * ignores it. Synchronous work cannot be stopped this way: it belongs in a worker.
 */
export async function withDeadline<T>(
  { ms, signal, message }: { ms: number; signal: AbortSignal; message: Message },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const controller = new AbortController();
  let stop: (reason: unknown) => void = () => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = (reason) => {
      reject(reason);
      controller.abort(reason);
    };
  });
  const relay = (): void => stop(signal.reason);
  // Not AbortSignal.any, which on Node 20 keeps every derived signal alive for as long as a long-lived parent.
  signal.addEventListener("abort", relay);
  const timer = setTimeout(() => stop(new Failure("timeout", message, { rule: "deadline" })), ms);
  try {
    return await Promise.race([work(controller.signal), stopped]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", relay);
  }
}
