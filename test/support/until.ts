import { setTimeout as sleep } from "node:timers/promises";

/** Tries `attempt` until it neither throws nor gives false or undefined. */
export async function until<T>(what: string, attempt: () => Promise<T | false | undefined>, ms = 90_000): Promise<T> {
  const giveUpAt = Date.now() + ms;
  let cause: unknown;
  while (Date.now() < giveUpAt) {
    try {
      const result = await attempt();
      if (result !== false && result !== undefined) return result;
    } catch (error) {
      cause = error;
    }
    await sleep(200);
  }
  throw new Error(`Gave up waiting until ${what}. ${cause ?? ""}`, { cause });
}
