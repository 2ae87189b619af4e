import { allWorded, type Message } from "../../core/message.ts";
import { Failure, invalidInput } from "../../core/problem.ts";
import { folded } from "../../core/text.ts";
import type { Caller } from "../../core/tool.ts";
import type { Chunk } from "../../parser/result.ts";
import type { Files } from "./files.ts";
import { gapsOf, locatorOf, type ParsedUpload } from "./findings.ts";
import { messages } from "./messages.ts";
import { lineBreaksIn } from "./reading.ts";
import type { FileSearch } from "./schema.ts";

type Hit = FileSearch["data"][number];

const MAX_WORDS = 16;
export const MAX_HITS = 30;
const EXCERPT_CHARS = 500;
/** A line that is longer than a chunk is cut anywhere, so this much of one chunk is searched again with the next. */
const OVERLAP_CHARS = 200;

/** Searches every file that the caller may see, and says what could not be searched. */
export async function searchFiles(files: Files, caller: Caller, query: string): Promise<FileSearch> {
  const search = new TextSearch(query);
  const gaps: Message[] = [];
  for (const { id } of await files.list(caller)) {
    try {
      const upload = await files.open(caller, id);
      gaps.push(...gapsOf(upload.findings));
      if (upload.findings.text) await search.scan(upload, caller.signal);
      else gaps.push(messages.no_text({ name: upload.name }));
    } catch (error) {
      if (!(error instanceof Failure && error.rule === "file_rejected")) throw error;
      gaps.push(error.explanation);
    }
  }
  return { query, data: search.hits, total: search.total, ...allWorded("gaps", gaps) };
}

/**
 * Finds the chunks that hold every word, whatever the case and accents. The very phrase ranks first, then the words on
 * one line, then the rest. There is no index, so nothing of a file outlives it: the text is scanned
 * a batch at a time, and other requests run in between.
 */
class TextSearch {
  readonly #words: string[];
  readonly #phrase: string;
  /** By rank, each in the order of the text. */
  readonly #hits: [Hit[], Hit[], Hit[]] = [[], [], []];
  total = 0;

  constructor(query: string) {
    const words = wordsOf(query);
    if (words.length === 0) throw invalidInput(messages.query_empty());
    if (words.length > MAX_WORDS) throw invalidInput(messages.query_too_long({ limit: MAX_WORDS }));
    this.#words = words;
    this.#phrase = words.join(" ");
  }

  get hits(): Hit[] {
    return this.#hits.flat().slice(0, MAX_HITS);
  }

  async scan(upload: ParsedUpload, signal: AbortSignal): Promise<void> {
    let number = 0;
    let before: Chunk | undefined;
    for await (const batch of upload.chunks()) {
      signal.throwIfAborted();
      for (const chunk of batch) {
        number++;
        const overlap = before?.file === chunk.file ? unfinishedLine(before.text) : "";
        before = chunk;
        const match = this.#match(overlap, chunk.text);
        if (!match) continue;
        const locator = locatorOf(upload.findings, chunk.file, chunk.line + match.lineBreaks);
        this.#hits[match.rank].push({
          file_id: upload.id,
          number,
          locator,
          section: chunk.section,
          text: match.excerpt,
        });
      }
    }
  }

  /** Counts a match, and describes it if it is among the first of its rank. */
  #match(overlap: string, own: string): { rank: 0 | 1 | 2; lineBreaks: number; excerpt: string } | undefined {
    const text = overlap + own;
    const plain = simplified(text);
    if (!this.#areAllIn(plain)) return undefined;
    // What lies wholly in the overlap was found with the chunk before.
    const ownStart = simplified(overlap).length;
    const isOwn = (word: string): boolean => plain.includes(word, ownStart - word.length + 1);
    if (!this.#words.some(isOwn)) return undefined;
    this.total++;
    if (this.#hits[0].length >= MAX_HITS) return undefined;

    const { rank, at } = this.#bestPlace(plain);
    if (this.#hits[rank].length >= MAX_HITS) return undefined;
    return { rank, ...excerptAt(text, plain, at) };
  }

  #bestPlace(plain: string): { rank: 0 | 1 | 2; at: number } {
    const [first = ""] = this.#words;
    if (plain.includes(this.#phrase)) return { rank: 0, at: plain.indexOf(this.#phrase) };
    const line = plain.split("\n").find((candidate) => this.#areAllIn(candidate));
    return line ? { rank: 1, at: plain.indexOf(line) + line.indexOf(first) } : { rank: 2, at: plain.indexOf(first) };
  }

  #areAllIn(plain: string): boolean {
    return this.#words.every((word) => plain.includes(word));
  }
}

/** Quotes and sentence marks are dropped. A defanged address, as our own reports show it, finds the real one. */
function wordsOf(query: string): string[] {
  return simplified(query)
    .split(/\s+/)
    .map((word) => word.replace(/^["'“‘¿¡]+|["'”’,;?!.]+$/g, "") || word)
    .filter(Boolean);
}

function simplified(text: string): string {
  const lower = /^[\0-\x7f]*$/.test(text) ? text.toLowerCase() : folded(text);
  return lower.replace(/\[([.:@])\]/g, "$1").replaceAll("hxxp", "http");
}

function unfinishedLine(text: string): string {
  const tail = text.slice(-OVERLAP_CHARS);
  return tail.slice(tail.lastIndexOf("\n") + 1);
}

/** `at` is a place in `plain`, which has the lines of `text` but not always their lengths. */
function excerptAt(text: string, plain: string, at: number): { lineBreaks: number; excerpt: string } {
  const lineBreaks = lineBreaksIn(plain.slice(0, at));
  const plainLine = plain.split("\n")[lineBreaks] ?? "";
  const lines = text.split("\n");
  const line = lines[lineBreaks] ?? "";
  if (line.length > EXCERPT_CHARS) {
    const column = ((at - plain.lastIndexOf("\n", at) - 1) * line.length) / plainLine.length;
    const start = Math.max(0, Math.round(column - EXCERPT_CHARS / 3));
    return {
      lineBreaks,
      excerpt: `${start > 0 ? "…" : ""}${wholeCharacters(line.slice(start, start + EXCERPT_CHARS))}…`,
    };
  }
  const fromLine = lines
    .slice(lineBreaks, lineBreaks + 4)
    .join("\n")
    .trimEnd();
  const excerpt = fromLine.length > EXCERPT_CHARS ? `${wholeCharacters(fromLine.slice(0, EXCERPT_CHARS))}…` : fromLine;
  return { lineBreaks, excerpt };
}

function wholeCharacters(text: string): string {
  return text.replace(/\p{Cs}/gu, "");
}
