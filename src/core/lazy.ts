/** Builds a value on first use and keeps it. A failed attempt is not kept, so the next use tries again. */
export function lazy<T>(build: () => Promise<T>): () => Promise<T> {
  let pending: Promise<T> | undefined;
  return () => {
    pending ??= build().catch((error: unknown) => {
      pending = undefined;
      throw error;
    });
    return pending;
  };
}

/** Callers share a run that is under way, or that began within `maxAgeMs`. */
export function shared<T>(run: () => Promise<T>): (maxAgeMs: number) => Promise<T> {
  let result: Promise<T> | undefined;
  let startedAt = 0;
  let isRunning = false;
  return (maxAgeMs) => {
    if (result && (isRunning || Date.now() - startedAt < maxAgeMs)) return result;
    startedAt = Date.now();
    isRunning = true;
    result = run().finally(() => {
      isRunning = false;
    });
    return result;
  };
}
