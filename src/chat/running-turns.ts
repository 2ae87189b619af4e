import { setTimeout as sleep } from "node:timers/promises";
import type { LiveTurn } from "./live-turn.ts";
import type { ChatEvent, Evidence, Turn } from "./protocol.ts";
import type { TurnChecker } from "./turn-checker.ts";
import { cutOff, type Interruption, isAbandoned, SAVE_EVERY_MS, SILENCE_MS } from "./turn-owner.ts";
import type { TurnStore } from "./turn-store.ts";

/**
 * The turns under way, in this process or another. The store says which those are: a turn may run on here for a moment
 * after another replica has stopped or replaced it.
 */
export class RunningTurns {
  readonly #store: TurnStore;
  readonly #checker: TurnChecker;
  readonly #live = new Map<string, LiveTurn>();
  /** Turns that ended here while the store was failing. */
  readonly #unsaved = new Set<string>();

  constructor(store: TurnStore, checker: TurnChecker) {
    this.#store = store;
    this.#checker = checker;
  }

  add(live: LiveTurn): void {
    const { id } = live;
    this.#live.set(id, live);
    void live.ended.then(() => {
      this.#live.delete(id);
      if (!live.isUnsaved) return;
      this.#unsaved.add(id);
      // By then its silence says as much.
      setTimeout(() => this.#unsaved.delete(id), SILENCE_MS).unref();
    });
  }

  /** A stored turn with what this process has not saved of it yet. */
  latest(stored: Turn): Turn {
    return this.#runningHere(stored)?.turn ?? stored;
  }

  evidence(stored: Turn, callId: string): Evidence | undefined {
    return this.#live.get(stored.id)?.evidence(callId);
  }

  /** The events of a turn, from where it stands. */
  follow(userId: string, stored: Turn, signal: AbortSignal): AsyncIterable<ChatEvent> {
    return this.#runningHere(stored)?.follow(signal) ?? this.#followStored(userId, stored, signal);
  }

  /** A turn that another process runs is ended in the store, where that process sees it at its next save. */
  async stop(conversationId: string): Promise<void> {
    const last = await this.#store.lastTurn(conversationId);
    if (last?.stop_reason !== null) return;
    await this.#live.get(last.id)?.stop("cancelled");
    await this.#endInStore(last.id, "cancelled");
  }

  /** Ends the user's turns whose process has died. */
  async endAbandoned(userId: string): Promise<void> {
    for (const running of await this.#store.running(userId)) {
      if (this.#live.has(running.id)) continue;
      if (this.#unsaved.has(running.id) || isAbandoned(running)) await this.#endInStore(running.id, "interrupted");
    }
  }

  /** Ends this process's turns with a reason, and stores them. */
  async close(): Promise<void> {
    await Promise.all([...this.#live.values()].map((live) => live.stop("interrupted")));
  }

  #runningHere({ id, stop_reason }: Turn): LiveTurn | undefined {
    return stop_reason === null ? this.#live.get(id) : undefined;
  }

  async #endInStore(turnId: string, reason: Interruption): Promise<void> {
    const saved = await this.#store.whileRunning(turnId);
    if (!saved) return;
    const { conversationId, turn, exchange } = saved;
    await this.#store.end(await this.#checker.checked(conversationId, { turn: cutOff(turn, reason), exchange }));
  }

  /** For a turn that has ended, or that another process runs. One that is deleted meanwhile was cancelled. */
  async *#followStored(userId: string, first: Turn, signal: AbortSignal): AsyncGenerator<ChatEvent> {
    const reread = async (turn: Turn): Promise<Turn> => (await this.#store.turn(turn.id)) ?? cutOff(turn, "cancelled");
    // It may have ended in this process since it was read.
    let turn = first.stop_reason === null ? await reread(first) : first;
    yield { type: "turn", turn };
    while (turn.stop_reason === null) {
      await sleep(SAVE_EVERY_MS, undefined, { signal });
      await this.endAbandoned(userId);
      turn = await reread(turn);
      yield { type: "turn", turn };
    }
    yield { type: "done", turn };
  }
}
