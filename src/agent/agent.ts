import { checkClaims } from "../claims/check-claims.ts";
import type { Evidence } from "../claims/evidence.ts";
import { invalidInput, messageOf } from "../core/problem.ts";
import { OPERATOR_ID } from "../core/tool.ts";
import type { Answer, AnswerEvent, Usage } from "../loop/answer.ts";
import { toMessages } from "../loop/model-messages.ts";
import { type Run, type RunLimits, startRun } from "../loop/run.ts";
import type { Call, Exchange, Transcript, UserMessage } from "../loop/transcript.ts";
import type { Model } from "../models/model.ts";
import { estimateRequestTokens } from "../models/tokens.ts";
import type { Mode } from "./approval.ts";
import { messages } from "./messages.ts";
import { agentPrompt, COMPACTION_REQUEST } from "./prompt.ts";
import type { SavedSession, Sessions } from "./sessions.ts";
import type { AgentToolbox } from "./toolbox.ts";
import type { Machine } from "./tools/local.ts";

interface AgentParts {
  machine: Machine;
  toolbox: AgentToolbox;
  sessions: Sessions;
  limits: Pick<RunLimits, "steps" | "resultChars">;
}

/** Whoever shows a run. */
export interface Watcher {
  onEvent(event: AnswerEvent): void;
  onCall(call: Call): void;
  /** For a fault that costs the answer nothing. */
  onNotice(message: string): void;
}

/** One conversation in one workspace, on the loop that chat uses. */
export class Agent {
  model: Model;
  /** Since this process started. */
  readonly usage: Usage = { input_tokens: 0, output_tokens: 0, cost: 0 };
  readonly #parts: AgentParts;
  #sessionId: string;
  #history: Exchange[] = [];
  /** Of the whole session, also of the turns that a summary has replaced. */
  #evidence: Evidence[] = [];

  constructor(model: Model, parts: AgentParts) {
    this.model = model;
    this.#parts = parts;
    this.#sessionId = parts.sessions.newId();
  }

  get mode(): Mode {
    return this.#parts.machine.permissions.mode;
  }

  set mode(mode: Mode) {
    this.#parts.machine.permissions.mode = mode;
  }

  get sessionId(): string {
    return this.#sessionId;
  }

  get history(): Transcript {
    return this.#history;
  }

  /** An estimate. */
  get historyTokens(): number {
    return estimateRequestTokens({ messages: toMessages(this.#history) });
  }

  /** Throws only if the prompt cannot be logged. Any other failure ends the answer with a reason. */
  async ask(message: UserMessage, watcher: Watcher, signal: AbortSignal): Promise<Answer> {
    const { machine, toolbox } = this.#parts;
    await (await machine.engagement())?.record({ type: "prompt", text: message.text });
    const { answer, exchange } = await this.#run(message, toolbox.namesIn(this.mode), watcher, signal);
    await this.#keep(exchange, false, watcher);
    return { ...answer, claims: checkClaims(answer.text, this.#evidence) };
  }

  /** Puts the model's summary in place of the history, if it gives a whole one. */
  async compact(focus: string, watcher: Watcher, signal: AbortSignal): Promise<Answer> {
    if (this.#history.length === 0) throw invalidInput(messages.nothing_to_compact());
    const text = focus ? `${COMPACTION_REQUEST} Above all, keep: ${focus}` : COMPACTION_REQUEST;
    const { answer, exchange } = await this.#run({ text }, new Set(), watcher, signal);
    const isWhole = !answer.warnings.some(({ code }) => code === "answer_cut" || code === "empty_answer");
    if (answer.stop_reason === "done" && isWhole) await this.#keep(exchange, true, watcher);
    return answer;
  }

  /** Only the conversation comes back. The mode and the approvals stay as they are. */
  resume({ id, entries }: SavedSession): void {
    this.#sessionId = id;
    this.#history = [];
    this.#evidence = [];
    for (const { exchange, compacts } of entries) this.#remember(exchange, compacts);
  }

  startOver(): void {
    this.resume({ id: this.#parts.sessions.newId(), entries: [] });
  }

  async #run(
    message: UserMessage,
    tools: Set<string>,
    watcher: Watcher,
    signal: AbortSignal,
  ): Promise<Run<UserMessage>> {
    const { machine, toolbox, limits } = this.#parts;
    const run = startRun({
      model: this.model,
      payer: { userId: OPERATOR_ID, keyId: null, surface: "agent" },
      toolbox,
      system: agentPrompt(machine.workspace.root, this.mode, (await machine.engagement())?.briefing()),
      history: this.#history,
      message,
      grants: () => ({ tools, urls: new Map(), files: "own-uploads" }),
      // One at a time, because a command may depend on the edit before it, and a person answers one question at once.
      limits: { ...limits, totalMs: null, callsAtOnce: 1 },
      signal,
      onEvent: (event) => watcher.onEvent(event),
      onCall: (call) => watcher.onCall(call),
    });
    await run.finished;
    for (const field of ["input_tokens", "output_tokens", "cost"] as const)
      this.usage[field] += run.answer.usage[field];
    return run;
  }

  async #keep(exchange: Exchange, compacts: boolean, watcher: Watcher): Promise<void> {
    this.#remember(exchange, compacts);
    await this.#parts.sessions.append(this.#sessionId, { exchange, compacts }).catch((error: unknown) => {
      watcher.onNotice(`This turn was not saved, so it cannot be resumed: ${messageOf(error)}`);
    });
  }

  #remember(exchange: Exchange, compacts: boolean): void {
    this.#history = compacts ? [exchange] : [...this.#history, exchange];
    this.#evidence.push(...evidenceIn(exchange));
  }
}

/** Piped input counts. The diff of an edit does not: it is the model's own text. */
function evidenceIn({ message, steps }: Exchange): Evidence[] {
  const piped = message.supplement ? [{ id: "stdin", tool: "stdin", output: { text: message.supplement } }] : [];
  const calls = steps.flatMap((step) => step.calls).filter(({ name }) => name !== "edit" && name !== "write");
  return [...piped, ...calls.map(({ id, name, result }) => ({ id, tool: name, output: result.output }))];
}
