import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "../../core/limits.ts";
import { toProblem } from "../../core/problem.ts";
import { type Analysis, type Analyzer, rejection } from "./analyzer.ts";
import type { Extracts } from "./extracts.ts";
import type { FileRecord, FileRecords } from "./records.ts";
import type { Spool } from "./spool.ts";

export interface QueueParts {
  records: FileRecords;
  extracts: Extracts;
  spool: Spool;
  analyze: Analyzer;
}

const LEASE_MS = 8 * SECOND_MS;
const RENEW_MS = 2 * SECOND_MS;
const POLL_MS = 250;
/** A file that was being parsed at this many deaths of the server may be their cause. */
const MAX_ATTEMPTS = 3;

const INTERRUPTED = rejection("interrupted", "vigia was stopped while it parsed this file. Upload it again.");

export function leaseEnd(): string {
  return new Date(Date.now() + LEASE_MS).toISOString();
}

/**
 * Takes stored uploads from "processing" to "ready" or "rejected". A process holds its files by a lease that it keeps
 * renewing, so that when it is killed any process which shares the database can tell, and finish its work.
 */
export class ParseQueue {
  readonly #parts: QueueParts;
  readonly #held = new Map<string, { done: Promise<void>; stop: AbortController }>();
  #renewal: NodeJS.Timeout | undefined;

  constructor(parts: QueueParts) {
    this.#parts = parts;
  }

  /** The password stays in memory, so a parse that is taken over goes without it. */
  start(record: FileRecord, password?: string): void {
    const stop = new AbortController();
    const done = this.#process(record, password, stop.signal)
      // Only the database can fail here. The lease then runs out, and the file is taken up again.
      .catch(() => {})
      .finally(() => this.#held.delete(record.id));
    this.#held.set(record.id, { done, stop });
    this.#renewal ??= setInterval(() => {
      this.#parts.records.setLease([...this.#held.keys()], leaseEnd()).catch(() => {});
    }, RENEW_MS).unref();
  }

  /** Takes the file over if its lease has run out. */
  async recover(record: FileRecord): Promise<void> {
    const isAbandoned = record.leased_until !== null && record.leased_until <= new Date().toISOString();
    if (!isAbandoned || this.#held.has(record.id)) return;
    if (await this.#parts.records.takeOver(record, leaseEnd()))
      this.start({ ...record, attempts: record.attempts + 1 });
  }

  /** Resolves when it is worth looking at the file again. */
  async progress(id: string, signal: AbortSignal): Promise<void> {
    const here = this.#held.get(id)?.done;
    await Promise.race([sleep(POLL_MS, undefined, { signal, ref: !here }), ...(here ? [here] : [])]);
  }

  /** A parse that still waits its turn is not waited for: it will find that it was cancelled. */
  cancel(id: string): void {
    this.#held.get(id)?.stop.abort();
  }

  /** Ends every parse, and gives up the leases so that the next start need not wait them out. */
  async close(): Promise<void> {
    clearInterval(this.#renewal);
    const held = [...this.#held];
    for (const [id] of held) this.cancel(id);
    await Promise.all(held.map(([, { done }]) => done));
    await this.#parts.records.setLease(
      held.map(([id]) => id),
      new Date().toISOString(),
    );
  }

  async #process(record: FileRecord, password: string | undefined, signal: AbortSignal): Promise<void> {
    const { records, extracts, spool } = this.#parts;
    const analysis = await this.#analyzeAndSave(record, password, signal).catch((error: unknown): Analysis => {
      signal.throwIfAborted();
      const { rule, code, message } = toProblem(error);
      return { ...rejection(rule ?? code, message), sandbox: null };
    });
    const { sandbox, status } = analysis;
    const isKept = await records.settle(
      record.id,
      status === "ready"
        ? { status, sandbox, rule: null, reason: null, secret_count: analysis.secret_values.length }
        : { status, sandbox, rule: analysis.rule, reason: analysis.reason, secret_count: 0 },
    );
    if (!isKept) await extracts.delete(record.id);
    await spool.remove(record.id);
  }

  async #analyzeAndSave(record: FileRecord, password: string | undefined, signal: AbortSignal): Promise<Analysis> {
    const { extracts, spool, analyze } = this.#parts;
    const path = spool.pathOf(record.id);
    // The bytes are on the disk of the replica that received them.
    if (record.attempts > MAX_ATTEMPTS || !existsSync(path)) return { ...INTERRUPTED, sandbox: null };
    // The bytes are not kept, so all that a tool may ask for later is computed now.
    const analysis = await analyze(path, { name: record.name, password, disassemble_text: true }, signal);
    if (analysis.status === "ready") await extracts.save(record.id, analysis);
    return analysis;
  }
}
