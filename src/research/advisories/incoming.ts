import { DAY_MS } from "../../core/limits.ts";
import { decodeUnicode } from "../../core/unicode-text.ts";
import { type OsvRecord, parseOsvRecord } from "./osv-record.ts";

/** A record that a sync is offered. */
export interface IncomingRecord {
  /** From the file's name, so that it is known for a broken record too. */
  id: string;
  read(): Uint8Array | Promise<Uint8Array>;
  crc?: number;
}

/** Rejects for a broken record. */
export async function readIncoming(incoming: IncomingRecord): Promise<OsvRecord> {
  return parseOsvRecord(JSON.parse(decodeUnicode(await incoming.read())));
}

export function modifiedMsOf({ modified = "" }: OsvRecord): number {
  return Math.max(Date.parse(modified) || 0, 0);
}

/** A later date is a slip of the record's author. Believed, it would make old data look new and new exports look old. */
export function latestCredibleMs(): number {
  return Date.now() + DAY_MS;
}

/** The latest credible time among these, or 0. */
export function newestOf(timesMs: readonly number[]): number {
  const latestMs = latestCredibleMs();
  return timesMs.reduce((newest, ms) => (ms > newest && ms <= latestMs ? ms : newest), 0);
}
