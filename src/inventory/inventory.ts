import { dirname, join, normalize } from "node:path";
import { lineAt, Unreadable } from "../core/data-file.ts";
import { joined, type Message } from "../core/message.ts";
import { invalidInput } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { withPlainLines } from "../core/unicode-text.ts";
import { withSiblingEvidence } from "./certainty.ts";
import { type Include, withConstraints } from "./constraints.ts";
import type { Entry, Namesake, Pinned, Place } from "./extractors/extractor.ts";
import { EXTRACTORS, extractorFor } from "./extractors/formats.ts";
import { entryOfPurl } from "./extractors/purl-list.ts";
import { messages } from "./messages.ts";
import { withoutCredentials } from "./redact.ts";
import { isOtherFormat } from "./unread-kinds.ts";

export interface TextFile {
  file_name: string;
  content: string;
}

export interface Location {
  file: string;
  line: number | null;
}

export interface Package extends Omit<Pinned, "at"> {
  location?: Location;
}

/** A package or a file that has no version to check, and why. */
export interface NotRead {
  name: string;
  reason: Message;
  location?: Location;
  namesake?: Namesake;
}

export interface Inventory {
  packages: Package[];
  notRead: NotRead[];
  files: { file: string; format: string; packages: number }[];
}

const MAX_NAME_CHARS = 400;
const MAX_PLACES_MISSED = 20;

/** Throws `invalid_input`, with the cause and the line, for a file that is not understood. */
export function inventoryOfFiles(files: readonly TextFile[]): Inventory {
  const inventory: Inventory = { packages: [], notRead: [], files: [] };
  const given = new Set(files.map(({ file_name }) => normalize(file_name)));
  const included = new Set<string>();
  const read = files.map(({ file_name: file, content }) => {
    const text = withPlainLines(content);
    const { format, entries: all } = readEntries(file, text, included.has(normalize(file)));
    const includes: Include[] = [];
    const entries = withSiblingEvidence(all).filter((entry) => {
      if (!("include" in entry && entry.include)) return true;
      const path = join(dirname(file), entry.include);
      if (!given.has(path)) return true;
      included.add(path);
      includes.push({ path, constrains: entry.constrains ?? false });
      return false;
    });
    return { file, path: normalize(file), format, text, entries, includes, isEmpty: all.length === 0 };
  });
  for (const { file, format, text, entries, isEmpty, isConstraints } of withConstraints(read)) {
    // A failed export leaves an empty file, which among others would go unnoticed.
    if (isEmpty && !isConstraints) inventory.notRead.push({ name: file, reason: messages.no_packages() });
    const lineOf = lineFinder(text);
    for (const entry of entries) add(inventory, entry, { file, line: lineOf(entry.at) });
    const packages = entries.filter((entry) => "version" in entry && !entry.onlyIfNeeded).length;
    inventory.files.push({ file, format, packages });
  }
  return inventory;
}

export function inventoryOfPurls(purls: readonly string[]): Inventory {
  const inventory: Inventory = { packages: [], notRead: [], files: [] };
  for (const entry of withSiblingEvidence(purls.map((purl, index) => entryOfPurl(purl, index)))) add(inventory, entry);
  return inventory;
}

export function readEntries(file: string, text: string, isIncluded: boolean): { format: string; entries: Entry[] } {
  if (isOtherFormat(file))
    throw invalidInput(messages.about_file({ path: file, reason: messages.unsupported_format() }));
  const extractor = extractorFor(file, text, isIncluded);
  if (!extractor) {
    const formats = EXTRACTORS.map(({ format }) => format);
    throw invalidInput(messages.unknown_format({ path: file, formats }));
  }
  try {
    refuseDamage(text);
    return { format: extractor.format, entries: extractor.extract(text) };
  } catch (thrown) {
    // A stack overflow, from a file nested thousands deep.
    const error = thrown instanceof RangeError ? new Unreadable(messages.nested_too_deeply()) : thrown;
    if (!(error instanceof Unreadable)) throw error;
    const fault = new Unreadable(withoutCredentials(error.explanation), error.line).locatedIn(file);
    throw invalidInput(joined(fault, messages.not_audited({ format: extractor.format })));
  }
}

function refuseDamage(text: string): void {
  const conflict = text.search(/^(<{7}|>{7})( |$)/m);
  if (conflict >= 0) throw new Unreadable(messages.merge_conflict(), lineAt(text, conflict));
  if (text.includes("\0")) throw new Unreadable(messages.binary_data(), lineAt(text, text.indexOf("\0")));
}

function add(inventory: Inventory, entry: Entry, location?: Location): void {
  const name = excerpt(withoutCredentials(entry.name), MAX_NAME_CHARS);
  const where = location ? { location } : {};
  if ("reason" in entry) {
    const { reason, namesake } = entry;
    inventory.notRead.push({ name, reason: withoutCredentials(reason), ...where, ...(namesake && { namesake }) });
  } else if (`${name}${entry.version}`.includes("\ufffd")) {
    // Such a name matches no advisory, and such a version sorts wrongly.
    inventory.notRead.push({ name, reason: messages.not_utf8(), ...where });
  } else {
    const { at: _, ...pinned } = entry;
    inventory.packages.push({ ...pinned, name, version: withoutCredentials(entry.version), ...where });
  }
}

/** Entries come in the file's order, so each search goes on from the last. A line that is not found is null. */
function lineFinder(text: string): (place: Place) => number | null {
  let offset = 0;
  let line = 1;
  let misses = 0;
  return (place) => {
    if (typeof place === "number") return place;
    // Each miss reads to the end of the file.
    const found = misses < MAX_PLACES_MISSED ? text.indexOf(place, offset) : -1;
    if (found < 0) {
      misses++;
      return null;
    }
    for (const end = found + place.length; offset < end; offset++) if (text[offset] === "\n") line++;
    return line;
  };
}
