import assert from "node:assert/strict";
import { randomInt, randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { until } from "../support/until.ts";
import { type Call, call, type Reply, type User } from "./client.ts";
import { cveId } from "./feeds.ts";
import type { Installation } from "./rig.ts";

/** A user, with all that a server has told them it has stored. */
interface Member extends User {
  messages: { conversation: string; text: string; answer?: string }[];
  files: { id: string; text: string }[];
  modelCalls: Record<"chat" | "raw", { asked: number; answered: number }>;
}

/** A 503, or a turn that ended for the same reason. */
class Unavailable extends Error {}

const LOST_CONNECTION = ["ECONNRESET", "ECONNREFUSED", "EPIPE"];
const TURNS_A_CONVERSATION = 5;
const ACTIONS = ["look-up", "look-up", "search", "chat", "raw call", "history"];

/** Users who chat, look things up, upload and call models, each request going to any replica. */
export class Crowd {
  /** How long each action that succeeded took, in milliseconds, by kind. */
  readonly times = new Map<string, number[]>();
  /** Actions that failed in one of the ways that `excuses` allows. */
  excused = 0;
  readonly #replicas: Installation["replicas"];
  readonly #members: Member[];
  readonly #errors: string[] = [];
  /** The kinds of action that `progress` is waiting for. */
  #wanted = (): string[] => [];

  constructor({ replicas, users }: Installation) {
    this.#replicas = replicas;
    this.#members = users.map((user) => ({
      ...user,
      messages: [],
      files: [],
      modelCalls: { chat: { asked: 0, answered: 0 }, raw: { asked: 0, answered: 0 } },
    }));
  }

  get done(): number {
    return [...this.times.values()].reduce((sum, { length }) => sum + length, 0);
  }

  /** Keeps everyone busy for as long as `event` takes. Any failure but the excused kinds is an error. */
  async during(
    {
      pauseMs,
      uploadShare,
      excuses = [],
    }: { pauseMs: number; uploadShare: number; excuses?: ("503" | "connection")[] },
    event: () => Promise<unknown>,
  ): Promise<void> {
    const over = new AbortController();
    setMaxListeners(0, over.signal);
    const pause = () => sleep(randomInt(2 * pauseMs), true, { signal: over.signal }).catch(() => false);
    const working = this.#members.map(async (member) => {
      while (await pause()) {
        await this.#act(member, uploadShare).catch((error) => {
          const kind = error instanceof Unavailable ? "503" : LOST_CONNECTION.includes(error.code) && "connection";
          if (kind && excuses.includes(kind)) this.excused++;
          else this.#errors.push(error.message);
        });
      }
    });
    const [outcome] = await Promise.allSettled([event()]);
    over.abort();
    await Promise.all(working);
    const kinds = [...new Set(this.#errors)].slice(0, 5).join("\n");
    assert(this.#errors.length === 0, `${this.#errors.length} unexpected errors, among them:\n${kinds}`);
    // After the users' errors, which are the likelier cause of an event that gave up waiting.
    if (outcome.status === "rejected") throw outcome.reason;
  }

  /** Waits for successes and not for time, so that a slow machine has as much to show. Call it within `during`. */
  async progress(actions = 50): Promise<void> {
    const goal = this.done + actions;
    const kinds = [...new Set([...ACTIONS, "upload"])];
    const before = new Map(kinds.map((kind) => [kind, this.times.get(kind)?.length ?? 0]));
    this.#wanted = () => kinds.filter((kind) => (this.times.get(kind)?.length ?? 0) === before.get(kind));
    await until(
      `${actions} more actions have succeeded, some of each kind`,
      async () => this.done >= goal && this.#wanted().length === 0,
    );
  }

  /** Reads back all that was acknowledged, and says how much that was. */
  async verify(): Promise<string> {
    const found = { messages: 0, interrupted: 0, files: 0, calls: 0 };
    await pLimit(8).map(this.#members, async (member) => {
      for (const message of member.messages) {
        const turn = await this.#endedTurn(member, message);
        if (message.answer !== undefined) assert.deepEqual([turn.stop_reason, turn.text], ["done", message.answer]);
        if (turn.stop_reason === "error") assert.equal(turn.error.code, "unavailable", turn.error.message);
        found.interrupted += Number(turn.stop_reason !== "done");
        found.messages++;
      }
      for (const { id, text } of member.files) {
        assert.equal((await this.#ok(member, `/v1/files/${id}/text`)).body.text.trim(), text);
        found.files++;
      }
      const { data } = (await this.#ok(member, "/v1/usage")).body;
      for (const [kind, { asked, answered }] of Object.entries(member.modelCalls)) {
        const rows = data.filter(({ surface }) => (surface === "chat") === (kind === "chat"));
        const settled = rows.reduce((sum, row) => sum + row.calls - row.estimated_calls, 0);
        assert(settled >= answered, `${member.mark} lost a usage row`);
        assert(settled <= asked, `${member.mark} was charged twice`);
        found.calls += answered;
      }
    });
    assert(found.messages > 0 && found.files > 0 && found.calls > 0, "Too little was stored to show anything");
    return `Read back all ${found.messages} acknowledged messages (${found.interrupted} ended with a reason in place of an answer), ${found.files} files and ${found.calls} usage rows.`;
  }

  async #endedTurn(member: Member, { conversation, text }: Member["messages"][number]) {
    const turn = await until(`a turn of ${conversation} has ended`, async () => {
      const { turns } = (await this.#ok(member, `/chat/conversations/${conversation}`)).body;
      const stored = turns.find(({ message }) => message.text === text) ?? null;
      return stored?.stop_reason !== null && stored;
    });
    assert(turn, `${member.mark} lost a message`);
    return turn;
  }

  async #act(member: Member, uploadShare: number): Promise<void> {
    const isUpload = Math.random() < (this.#wanted().includes("upload") ? 0.2 : uploadShare);
    const kind = isUpload ? "upload" : ACTIONS[randomInt(ACTIONS.length)];
    const started = performance.now();
    if (kind === "look-up") await this.#ok(member, `/v1/cve/${cveId(randomInt(500))}`);
    if (kind === "search") await this.#ok(member, `/v1/cve/search?q=overflow+widget${randomInt(50)}`);
    if (kind === "history")
      await this.#ok(member, ["/chat/conversations?q=private", "/v1/files", "/v1/usage"][randomInt(3)]);
    if (kind === "chat") await this.#chat(member);
    if (kind === "raw call") await this.#callModel(member);
    if (kind === "upload") await this.#upload(member);
    if (!this.times.has(kind)) this.times.set(kind, []);
    this.times.get(kind).push(performance.now() - started);
  }

  async #chat(member: Member): Promise<void> {
    const conversation =
      member.messages.length % TURNS_A_CONVERSATION > 0
        ? member.messages.at(-1).conversation
        : (await this.#ok(member, "/chat/conversations", { json: {} })).body.id;
    const message: Member["messages"][number] = { conversation, text: `${member.mark} asks ${randomUUID()}` };
    member.modelCalls.chat.asked += 2;
    const { text } = await this.#ok(member, `/chat/conversations/${conversation}/messages`, {
      json: { text: message.text, cve: true, stream: true },
      // The stream's first event is the acknowledgement.
      onText: (soFar) =>
        soFar.includes(message.text) && !member.messages.includes(message) && member.messages.push(message),
    });
    const { turn } = JSON.parse(
      /event: done\ndata: (.*)/.exec(text)?.[1] ?? assert.fail(`A stream broke off: ${text.slice(-300)}`),
    );
    const error = turn.error ?? turn.tool_calls[0]?.error;
    if (error?.code === "unavailable") throw new Unavailable(error.message);
    assert.deepEqual([turn.stop_reason, turn.tool_calls[0]?.ok], ["done", true], JSON.stringify(error));
    assert(turn.text.includes(member.mark));
    message.answer = turn.text;
    member.modelCalls.chat.answered += 2;
  }

  async #callModel(member: Member): Promise<void> {
    const json = { model: "scripted", max_tokens: 50, messages: [{ role: "user", content: member.mark }] };
    member.modelCalls.raw.asked++;
    const { text } = await this.#ok(member, randomInt(2) ? "/v1/messages" : "/v1/chat/completions", { json });
    assert(text.includes(member.mark));
    member.modelCalls.raw.answered++;
  }

  async #upload(member: Member): Promise<void> {
    const text = `${member.mark} wrote ${randomUUID()}${" and more".repeat(100)}`;
    const headers = { "x-file-name": `${member.mark}.txt` };
    member.files.push({ id: (await this.#ok(member, "/v1/files", { body: text, headers })).body.id, text });
  }

  async #ok(member: Member, path: string, options?: Call): Promise<Reply> {
    const reply = await call(this.#replicas[randomInt(this.#replicas.length)], member, path, options);
    if (reply.status === 200) return reply;
    throw new (reply.status === 503 ? Unavailable : Error)(`${path}: ${reply.status} ${reply.text.slice(0, 300)}`);
  }
}
