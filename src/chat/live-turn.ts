import { EventEmitter, on } from "node:events";
import pLimit from "p-limit";
import { messageIn, worded } from "../core/message.ts";
import { toProblem } from "../core/problem.ts";
import type { Answer } from "../loop/answer.ts";
import { type Run, type RunOptions, startRun } from "../loop/run.ts";
import type { Call } from "../loop/transcript.ts";
import { outlastingOutage } from "../store/outage.ts";
import { messages } from "./messages.ts";
import type { ChatEvent, Evidence, Turn } from "./protocol.ts";
import type { ChatMessage } from "./transcript.ts";
import type { TurnChecker } from "./turn-checker.ts";
import { INTERRUPTED, type Interruption, SAVE_EVERY_MS } from "./turn-owner.ts";
import type { PlacedEvidence, TurnStore } from "./turn-store.ts";

type Options = Omit<RunOptions<ChatMessage>, "signal" | "onEvent" | "onCall">;

/** A turn that this process is running. It belongs to no request, so any number of them may follow it, or none. */
export class LiveTurn {
  /** Settles once the ended turn is stored. Never rejects. */
  readonly ended: Promise<Turn>;
  /** Its end could not be stored, so the store still has it running. */
  isUnsaved = false;
  readonly #store: TurnStore;
  readonly #checker: TurnChecker;
  readonly #begun: Turn;
  readonly #run: Run<ChatMessage>;
  readonly #controller = new AbortController();
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #oneSaveAtATime = pLimit(1);
  readonly #evidence: Evidence[] = [];
  #savedEvidence = 0;
  #ending: Partial<Answer> = {};
  #final: Turn | undefined;

  /** `begun` is the turn as the store already has it. */
  constructor(store: TurnStore, checker: TurnChecker, conversationId: string, begun: Turn, options: Options) {
    this.#store = store;
    this.#checker = checker;
    this.#begun = begun;
    this.#run = startRun({
      ...options,
      signal: this.#controller.signal,
      onEvent: (event) => this.#events.emit("event", event),
      onCall: (call) => this.#evidence.push(evidenceOf(call)),
    });
    this.ended = this.#supervise(conversationId);
  }

  get id(): string {
    return this.#begun.id;
  }

  /** The turn as it stands. It counts as running until its end is stored. */
  get turn(): Turn {
    return this.#final ?? structuredClone({ ...this.#begun, ...this.#run.answer, stop_reason: null });
  }

  evidence(callId: string): Evidence | undefined {
    return this.#evidence.find(({ id }) => id === callId);
  }

  stop(reason: Interruption): Promise<Turn> {
    if (reason === "interrupted" && this.#run.answer.stop_reason === null) {
      this.#ending = { stop_reason: "error", error: INTERRUPTED };
    }
    this.#controller.abort();
    return this.ended;
  }

  /** The turn so far, then what happens from there. `signal` ends the following, not the turn. */
  async *follow(signal: AbortSignal): AsyncGenerator<ChatEvent> {
    if (this.#final) {
      yield { type: "turn", turn: this.#final };
      yield { type: "done", turn: this.#final };
      return;
    }
    const events = on(this.#events, "event", { signal }) as AsyncIterableIterator<[ChatEvent]>;
    try {
      yield { type: "turn", turn: this.turn };
      for await (const [event] of events) {
        yield event;
        if (event.type === "done") return;
      }
    } finally {
      await events.return?.();
    }
  }

  async #supervise(conversationId: string): Promise<Turn> {
    // A failed save is made up for by the next, and the last one is reported.
    const saving = setInterval(() => this.#save(this.turn).catch(() => {}), SAVE_EVERY_MS);
    await this.#run.finished;
    clearInterval(saving);

    const answered: Turn = { ...this.#begun, ...this.#run.answer, ...this.#ending };
    const turn = await outlastingOutage(() => this.#conclude(answered, conversationId)).catch(
      (error: unknown): Turn => {
        this.isUnsaved = true;
        const problem = toProblem(error);
        const message = messages.not_saved({ cause: messageIn(problem, "message") });
        return { ...answered, stop_reason: "error", error: { ...problem, ...worded("message", message) } };
      },
    );
    this.#final = turn;
    this.#events.emit("event", { type: "done", turn } satisfies ChatEvent);
    return turn;
  }

  /** Stores the ended turn. If another replica ended it first, that reason stands, with all that was done since. */
  async #conclude(answered: Turn, conversationId: string): Promise<Turn> {
    const { exchange } = this.#run;
    const turn = await this.#checker.checked(conversationId, { turn: answered, exchange }, this.#evidence);
    if (await this.#save(turn)) return turn;

    const { stop_reason, error } = (await this.#store.turn(turn.id)) ?? turn;
    const amended = { ...turn, stop_reason, error };
    await this.#store.amend({ turn: amended, exchange }, this.#unsavedEvidence());
    return amended;
  }

  /** False if the turn is no longer this process's to run. */
  #save(turn: Turn): Promise<boolean> {
    return this.#oneSaveAtATime(async () => {
      const evidence = this.#unsavedEvidence();
      const isStillOurs = await this.#store.save({ turn, exchange: this.#run.exchange }, evidence);
      if (isStillOurs) this.#savedEvidence += evidence.length;
      else this.#controller.abort();
      return isStillOurs;
    });
  }

  #unsavedEvidence(): PlacedEvidence[] {
    return this.#evidence.map((evidence, position) => ({ position, evidence })).slice(this.#savedEvidence);
  }
}

function evidenceOf({ id, name, input, result: { output, problem } }: Call): Evidence {
  return { id, name, input, output, ...(problem ? { error: problem } : {}) };
}
