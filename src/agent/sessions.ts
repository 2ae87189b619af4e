import { createHash, randomBytes } from "node:crypto";
import { appendFile, mkdir, readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { isRecord } from "../core/input.ts";
import { tryParseJson } from "../core/json.ts";
import { invalidInput, notFound } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import type { Call, Exchange } from "../loop/transcript.ts";
import { messages } from "./messages.ts";

const FORMAT = 1;
/** Only a line with a correction has it. An older release would take that for an empty message, and so must refuse it. */
const CORRECTION_FORMAT = 2;
const EXTENSION = ".jsonl";
const TITLE_CHARS = 70;

/** One line of a session's file. */
interface Entry {
  format: number;
  exchange: Exchange;
  /** The exchange is a summary, which stands for all before it. */
  compacts: boolean;
}

interface ListedSession {
  id: string;
  title: string;
  updated_at: string;
}

export interface SavedSession {
  id: string;
  entries: Omit<Entry, "format">[];
}

/** The agent's conversations in one workspace. They lie under VIGIA_HOME, where no project can plant one. */
export class Sessions {
  readonly #folder: string;

  constructor(sessionsFolder: string, workspaceRoot: string) {
    this.#folder = join(sessionsFolder, createHash("sha256").update(workspaceRoot).digest("hex").slice(0, 16));
  }

  newId(): string {
    return randomBytes(4).toString("hex");
  }

  async append(id: string, entry: Omit<Entry, "format">): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const format = entry.exchange.message.correction ? CORRECTION_FORMAT : FORMAT;
    const line: Entry = { format, ...entry, exchange: withoutCodes(entry.exchange) };
    // The line break comes first, so that a line torn by a crash costs only itself.
    await appendFile(this.#path(id), `\n${JSON.stringify(line)}`, { mode: 0o600 });
  }

  /** Newest first. One of a newer release is listed, so that it hides no other, and is refused when it is loaded. */
  async recent(limit: number): Promise<ListedSession[]> {
    const dated = await Promise.all(
      (await this.#ids()).map(async (id) => ({ id, time: (await stat(this.#path(id))).mtimeMs })),
    );
    const newest = dated.sort((a, b) => b.time - a.time).slice(0, limit);
    return Promise.all(
      newest.map(async ({ id, time }) => {
        const entries = await this.#entries(id);
        const title = entries ? (entries[0]?.exchange.message.text ?? "") : "(written by a newer release)";
        return { id, title: excerpt(title, TITLE_CHARS), updated_at: new Date(time).toISOString() };
      }),
    );
  }

  async load(id: string): Promise<SavedSession> {
    if (!(await this.#ids()).includes(id)) {
      throw notFound(messages.unknown_session({ id: excerpt(id, 40) }));
    }
    const entries = await this.#entries(id);
    if (!entries) throw invalidInput(messages.newer_session({ id }));
    return { id, entries };
  }

  /** Undefined if any is of a newer format. */
  async #entries(id: string): Promise<Entry[] | undefined> {
    const lines = (await readFile(this.#path(id), "utf8")).split("\n").map(tryParseJson).filter(isRecord);
    if (lines.some(({ format }) => Number(format) > CORRECTION_FORMAT)) return undefined;
    return lines.filter(({ format }) => format === FORMAT || format === CORRECTION_FORMAT) as unknown as Entry[];
  }

  async #ids(): Promise<string[]> {
    const names = await readdir(this.#folder).catch(() => []);
    return names.filter((name) => name.endsWith(EXTENSION)).map((name) => name.slice(0, -EXTENSION.length));
  }

  #path(id: string): string {
    return join(this.#folder, id + EXTENSION);
  }
}

/** A saved result is read by the model and the claim checker alone, so its messages are kept as text. */
function withoutCodes({ message, steps }: Exchange): Exchange {
  const plain = (call: Call): Call => ({ ...call, result: JSON.parse(JSON.stringify(call.result, omitCode)) });
  return { message, steps: steps.map((step) => ({ ...step, calls: step.calls.map(plain) })) };
}

function omitCode(this: object, key: string, value: unknown): unknown {
  return key.endsWith("_coded") && key.slice(0, -"_coded".length) in this ? undefined : value;
}
