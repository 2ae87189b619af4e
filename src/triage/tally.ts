import { joined, type Message } from "../core/message.ts";
import { invalidInput } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import type { Format } from "./formats.ts";
import { isCve } from "./ids.ts";
import { MAX_IDS, MAX_NAME_CHARS } from "./limits.ts";
import { messages } from "./messages.ts";
import { pairCounter } from "./pair-counter.ts";
import type { Row, Sink } from "./readers/reader.ts";
import type { Triage } from "./schema.ts";

/** A package that a scanner found an id in, with the fixed versions that the scanner gave. */
export interface NamedPackage {
  name: string;
  version: string | null;
  fixed: string[];
}

/** All that the input says of one id. */
export interface Named {
  id: string;
  aliases: string[];
  assets: string[];
  packages: NamedPackage[];
}

/** An input as it was read, before any source is asked. It can pass between processes. */
export interface NamedList extends Pick<Triage, "format" | "rows" | "rows_without_id" | "set_aside" | "hostnames"> {
  named: Named[];
  /** The CVEs that are in the text, but not as a finding. */
  mentioned: string[];
  notes: Message[];
}

interface Gathered {
  aliases: Set<string>;
  assets: Set<string>;
  packages: Map<string, NamedPackage>;
}

const MAX_NOTES = 30;

/** Gathers rows by their ids. */
export class Tally implements Sink {
  readonly #open = new Map<string, Gathered>();
  readonly #closed = new Map<string, { id: string; status: string; assets: Set<string> }>();
  readonly #hostnames = new Map<string, string>();
  readonly #notes = new Map<string, Message>();
  readonly #seen = new Set<string>();
  readonly #countPairs = pairCounter();
  #rows = 0;
  #rowsWithoutId = 0;

  add(row: Row): void {
    this.#rows++;
    if (row.ids.length === 0) {
      this.#rowsWithoutId++;
      return;
    }
    const assets = (row.assets ?? []).map(tidy).filter(Boolean);
    const [[asset], hostname, status, found] = [assets, tidy(row.hostname), tidy(row.closedAs), packageOf(row)];
    this.#countPairs(row.ids.length, assets);
    if (asset && hostname && hostname !== asset) this.#hostnames.set(asset, hostname);
    for (const id of row.ids.map(tidy)) {
      const known = status ? this.#closedEntry(id, status) : this.#openEntry(id, row.aliases ?? [], found);
      for (const each of assets) known.assets.add(each);
      if (this.#open.size > MAX_IDS || this.#closed.size > MAX_IDS)
        throw invalidInput(messages.too_many_ids({ max_ids: MAX_IDS }), "too_large");
    }
  }

  note(message: Message): void {
    if (this.#notes.size < MAX_NOTES) this.#notes.set(message.text, message);
    else this.#notes.set("", messages.more_notes());
  }

  /** The net under every reader: a CVE that is in a field which the reader passes over is counted, and not lost. */
  noteMentions(text: string): void {
    for (const [id] of text.matchAll(/CVE-\d{4}-\d{4,19}/gi))
      if (this.#seen.size < 2 * MAX_IDS) this.#seen.add(id.toUpperCase());
  }

  finish(format: Format): NamedList {
    const notes = [...this.#notes.values()];
    const closed = new Set(Array.from(this.#closed.values(), ({ id }) => id));
    const mentioned = [...this.#seen].filter((id) => isCve(id) && !this.#open.has(id) && !closed.has(id));
    if (this.#open.size + this.#closed.size === 0) {
      const mentions = mentioned.length > 0 ? [messages.only_mentioned({ count: mentioned.length })] : [];
      throw invalidInput(joined(messages.no_ids({ format, rows: this.#rows }), ...mentions, ...notes), "no_ids");
    }
    return {
      format,
      rows: this.#rows,
      rows_without_id: this.#rowsWithoutId,
      named: Array.from(this.#open, ([id, { aliases, assets, packages }]) => ({
        id,
        aliases: [...aliases],
        assets: [...assets],
        packages: [...packages.values()],
      })),
      set_aside: Array.from(this.#closed.values(), (entry) => ({ ...entry, assets: [...entry.assets] })),
      hostnames: Array.from(this.#hostnames, ([asset, name]) => ({ asset, name })),
      mentioned,
      notes,
    };
  }

  #openEntry(id: string, aliases: readonly string[], found: NamedPackage | undefined): Gathered {
    const entry = this.#open.get(id) ?? { aliases: new Set(), assets: new Set(), packages: new Map() };
    this.#open.set(id, entry);
    for (const alias of aliases) entry.aliases.add(tidy(alias));
    if (found) entry.packages.set(packageKey(found), found);
    return entry;
  }

  #closedEntry(id: string, status: string): { assets: Set<string> } {
    const entry = this.#closed.get(`${id} ${status}`) ?? { id, status, assets: new Set() };
    this.#closed.set(`${id} ${status}`, entry);
    return entry;
  }
}

export function packageKey({ name, version, fixed }: NamedPackage): string {
  return `${name} ${version} ${fixed.join()}`;
}

function packageOf({ package: found }: Row): NamedPackage | undefined {
  const name = tidy(found?.name);
  if (!name) return undefined;
  // A field for the fixed version may hold "(won't fix)".
  const fixed = (found?.fixed ?? "").split(",").filter((version) => /\d/.test(version));
  return { name, version: tidy(found?.version) || null, fixed: fixed.map(tidy) };
}

function tidy(text: string | null | undefined): string {
  return text ? excerpt(text, MAX_NAME_CHARS) : "";
}
