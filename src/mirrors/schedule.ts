import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "../core/limits.ts";
import { allWorded, type Message, messageIn, worded } from "../core/message.ts";
import { explanationOf } from "../core/problem.ts";
import type { SyncEvent, SyncOptions } from "../core/sync.ts";
import { messages } from "./messages.ts";
import type { Mirror } from "./mirror.ts";
import type { MirrorName } from "./names.ts";
import type { SyncState } from "./schema.ts";

interface ScheduleOptions {
  mirrors: readonly Mirror[];
  everyMs: number;
  sync(mirror: MirrorName, options: Pick<SyncOptions, "signal" | "report">): Promise<void>;
  log(line: string): void;
}

interface Schedule {
  /** Kept up to date. */
  state: SyncState;
  stop(): Promise<void>;
}

export const NO_SYNC: SyncState = { enabled: false, running: null, next_at: null, ...allWorded("failures", []) };

const RETRY_AFTER_MS = 20 * MINUTE_MS;

/** Keeps the mirrors fresh until it is stopped. */
export function scheduleSyncs({ mirrors, everyMs, sync, log }: ScheduleOptions): Schedule {
  const state: SyncState = { ...NO_SYNC, enabled: true };
  const stopping = new AbortController();
  const { signal } = stopping;

  async function round(isFirst: boolean): Promise<void> {
    const failures: Message[] = [];
    let offlineMirrors = 0;
    function note(mirror: MirrorName, event: SyncEvent): void {
      if (event.type === "progress") {
        state.running = { mirror, ...worded("label", messageIn(event, "label")), done: event.done, total: event.total };
      } else if (event.type === "notice") log(event.message);
      else if (event.step.rule === "offline") offlineMirrors++;
      else if (event.step.status === "failed") {
        const { source, item } = event.step;
        failures.push(messages.step_failed({ source, item, cause: messageIn(event.step, "message") ?? "" }));
      }
    }

    for (const mirror of mirrors) {
      // A restart is no reason to ask the sources again.
      if (signal.aborted || (isFirst && (await mirror.isFresh(everyMs)))) continue;
      const { name } = mirror;
      state.running = { mirror: name, ...worded("label", messages.starting()), done: 0, total: null };
      await sync(name, { signal, report: (event) => note(name, event) }).catch((error: unknown) =>
        failures.push(messages.sync_failed({ mirror: name, cause: explanationOf(error) })),
      );
    }
    Object.assign(state, {
      running: null,
      ...allWorded("failures", failures),
      enabled: offlineMirrors < mirrors.length,
    });
    if (!signal.aborted) for (const { text } of failures) log(`Sync failed: ${text}`);
  }

  async function run(): Promise<void> {
    for (let isFirst = true; state.enabled && !signal.aborted; isFirst = false) {
      await round(isFirst);
      const waitMs = state.failures.length > 0 ? Math.min(RETRY_AFTER_MS, everyMs) : everyMs;
      state.next_at = state.enabled ? new Date(Date.now() + waitMs).toISOString() : null;
      await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
  }

  const running = run();
  return {
    state,
    stop() {
      stopping.abort();
      return running;
    },
  };
}
