import {
  closeSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { explanationOf, Failure, unavailable } from "../core/problem.ts";
import { decodeUnicode } from "../core/unicode-text.ts";
import { Sqlite } from "../store/sqlite.ts";
import { type Chain, type Entry, readChain, seal } from "./chain.ts";
import type { EngagementEvent } from "./events.ts";
import { messages } from "./messages.ts";
import { redactEvent } from "./redact.ts";

export interface Log extends Chain {
  path: string;
  bytes: Buffer;
}

const NEWLINE = 0x0a;

/**
 * Lets one process at a time work on the logs of a folder. The lock is SQLite's, so the system frees it when its
 * holder is killed. `work` is synchronous, so that two calls in one process cannot wait for each other.
 */
export function withLogLock<T>(folder: string, work: () => T): T {
  let lock: Sqlite | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    lock = new Sqlite(join(folder, ".lock"));
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return work();
  } catch (error) {
    if (error instanceof Failure || !(error instanceof Error && "code" in error)) throw error;
    const message = messages.log_unusable({ folder, cause: explanationOf(error) });
    throw unavailable(message, { rule: "log_unwritable", cause: error });
  } finally {
    lock?.close();
  }
}

export function readLog(path: string): Log {
  const bytes = readFileSync(path);
  return { ...readChain(decodeUnicode(bytes)), path, bytes };
}

/** The file appears with its first entry or not at all. */
export function createLog(path: string, start: EngagementEvent): void {
  const { line } = seal(start, undefined, new Date().toISOString(), userName());
  try {
    writeFileSync(`${path}.part`, `${line}\n`, { mode: 0o600, flush: true });
    renameSync(`${path}.part`, path);
  } finally {
    rmSync(`${path}.part`, { force: true });
  }
  const folder = openSync(dirname(path), "r");
  fsyncSync(folder);
  closeSync(folder);
}

/** Returns the last entry, once all are on the disk. `log` must have been read under the lock that is still held. */
export function appendTo(log: Log, ...events: EngagementEvent[]): Entry {
  const isCutShort = log.flaw?.kind === "incomplete";
  const keptBytes = isCutShort ? log.bytes.lastIndexOf(NEWLINE) + 1 : log.bytes.length;
  if (isCutShort) events.unshift({ type: "recovered", fragment: log.bytes.toString("utf8", keptBytes) });

  let text = keptBytes === 0 || log.bytes[keptBytes - 1] === NEWLINE ? "" : "\n";
  let last = log.entries.at(-1);
  for (const event of events) {
    const { line, entry } = seal(redactEvent(event), last, new Date().toISOString(), userName());
    text += `${line}\n`;
    last = entry;
  }
  const file = openSync(log.path, "a");
  try {
    if (isCutShort) ftruncateSync(file, keptBytes);
    appendWhole(file, text);
  } finally {
    closeSync(file);
  }
  return last as Entry;
}

/** A full disk can take part of a line, which is then taken back. */
function appendWhole(file: number, text: string): void {
  const { size } = fstatSync(file);
  try {
    writeFileSync(file, text);
    fsyncSync(file);
  } catch (error) {
    ftruncateSync(file, size);
    throw error;
  }
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user that has no name.
    return `uid ${process.getuid?.()}`;
  }
}
