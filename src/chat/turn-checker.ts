import { LRUCache } from "lru-cache";
import { checkAnswer } from "../claims/check-answer.ts";
import { factsOf, type ResultFacts } from "../claims/facts.ts";
import { HOUR_MS } from "../core/limits.ts";
import { type Exchange, questionOf } from "../loop/transcript.ts";
import { grantedUrls } from "./grants.ts";
import type { Evidence, Turn } from "./protocol.ts";
import type { ChatMessage } from "./transcript.ts";
import type { TurnStore } from "./turn-store.ts";

const MAX_KEPT_CHARS = 10_000_000;
/** The facts of even a short result take far more memory than its text. */
const MAX_KEPT_RESULTS = 1000;
const KEEP_MS = HOUR_MS;
const RESULTS_A_READ = 50;

/**
 * Works out what a turn gets at its end, however it ended. The store says each time which results a conversation has,
 * and a result never changes, so what is kept of one stays right whatever is edited or deleted, here or on a replica.
 */
export class TurnChecker {
  readonly #store: TurnStore;
  readonly #kept: LRUCache<string, ResultFacts>;

  constructor(store: TurnStore, maxKeptChars = MAX_KEPT_CHARS) {
    this.#store = store;
    this.#kept = new LRUCache({
      max: MAX_KEPT_RESULTS,
      maxSize: maxKeptChars,
      sizeCalculation: ({ size }) => 1 + Math.ceil(size),
      ttl: KEEP_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    });
  }

  /** `atHand` is the turn's own evidence, where this process ran it. It need not have been stored yet. */
  async checked(
    conversationId: string,
    { turn, exchange }: { turn: Turn; exchange: Exchange<ChatMessage> },
    atHand: readonly Evidence[] = [],
  ): Promise<Turn> {
    const results = await this.#results(conversationId, atHand);
    return {
      ...turn,
      ...checkAnswer(turn.text, results, questionOf(exchange.message)),
      links: [...grantedUrls([exchange]).keys()],
    };
  }

  /** What a user has deleted should not stay in memory. */
  forget(conversationId: string): void {
    const prefix = keyOf(conversationId, "");
    for (const key of [...this.#kept.keys()]) if (key.startsWith(prefix)) this.#kept.delete(key);
  }

  /** Oldest first. */
  async #results(conversationId: string, atHand: readonly Evidence[]): Promise<ResultFacts[]> {
    const ids = [...new Set([...(await this.#store.evidenceIds(conversationId)), ...atHand.map(({ id }) => id)])];
    // Gathered apart from the cache, which a long conversation may not fit.
    const found = new Map(ids.map((id) => [id, this.#kept.get(keyOf(conversationId, id))]));
    const take = ({ id, name, output }: Evidence): void => {
      const facts = factsOf({ id, tool: name, output });
      found.set(id, facts);
      this.#kept.set(keyOf(conversationId, id), facts);
    };

    for (const evidence of atHand) if (!found.get(evidence.id)) take(evidence);
    const missing = ids.filter((id) => !found.get(id));
    while (missing.length > 0) {
      for (const evidence of await this.#store.evidence(conversationId, missing.splice(0, RESULTS_A_READ)))
        take(evidence);
    }
    return [...found.values()].filter((facts) => facts !== undefined);
  }
}

function keyOf(conversationId: string, evidenceId: string): string {
  return `${conversationId} ${evidenceId}`;
}
