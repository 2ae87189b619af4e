import { dirname, join, normalize } from "node:path";
import type { Audit, Location, NotChecked } from "../audit/schema.ts";
import { invalidInput } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { isOtherFormat, OTHER_FORMAT_ADVICE, READERS, readerFor } from "./readers/formats.ts";
import { entryOfPurl } from "./readers/purl-list.ts";
import { type Entry, type Place, Unreadable } from "./readers/reader.ts";
import { lineAt } from "./readers/syntax.ts";

export interface TextFile {
  file_name: string;
  content: string;
}

export interface Dependency {
  ecosystem: string;
  name: string;
  version: string;
  location?: Location;
}

/** What there is to audit. */
export interface Inventory {
  dependencies: Dependency[];
  notChecked: NotChecked[];
  files: Audit["files"];
}

const MAX_NAME_CHARS = 400;
const MAX_PLACES_MISSED = 20;

/** Throws `invalid_input`, with the cause and the line, for a file that is not understood. */
export function inventoryOfFiles(files: readonly TextFile[]): Inventory {
  const inventory: Inventory = { dependencies: [], notChecked: [], files: [] };
  const given = new Set(files.map(({ file_name }) => normalize(file_name)));
  const included = new Set<string>();
  for (const { file_name: file, content } of files) {
    const text = content.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
    const { format, entries } = readEntries(file, text, included.has(normalize(file)));
    // A failed export leaves an empty file, which among others would go unnoticed.
    if (entries.length === 0) inventory.notChecked.push({ name: file, reason: "It lists no packages." });
    const lineOf = lineFinder(text);
    for (const entry of entries) {
      const other = "include" in entry && entry.include ? join(dirname(file), entry.include) : undefined;
      if (other && given.has(other)) included.add(other);
      else add(inventory, entry, { file, line: lineOf(entry.at) });
    }
    inventory.files.push({ file, format, packages: entries.filter((entry) => "version" in entry).length });
  }
  return inventory;
}

export function inventoryOfPurls(purls: readonly string[]): Inventory {
  const inventory: Inventory = { dependencies: [], notChecked: [], files: [] };
  for (const [index, purl] of purls.entries()) add(inventory, entryOfPurl(purl, index));
  return inventory;
}

export function readEntries(file: string, text: string, isIncluded: boolean): { format: string; entries: Entry[] } {
  if (isOtherFormat(file)) throw invalidInput(`${file}: ${OTHER_FORMAT_ADVICE}`);
  const reader = readerFor(file, text, isIncluded);
  if (!reader) {
    const formats = READERS.map(({ format }) => format).join(", ");
    throw invalidInput(`${file} is not a lockfile or SBOM that vigia reads. It reads: ${formats}.`);
  }
  try {
    refuseDamage(text);
    return { format: reader.format, entries: reader.read(text) };
  } catch (thrown) {
    // A stack overflow, from a file nested thousands deep.
    const error = thrown instanceof RangeError ? new Unreadable("It is nested too deeply.") : thrown;
    if (!(error instanceof Unreadable)) throw error;
    const place = error.line === undefined ? file : `${file}, line ${error.line}`;
    throw invalidInput(
      `${place}: ${withoutCredentials(error.message)} It was read as ${reader.format}, and not audited.`,
    );
  }
}

function refuseDamage(text: string): void {
  const conflict = text.search(/^(<{7}|>{7})( |$)/m);
  if (conflict >= 0) throw new Unreadable("It has an unresolved merge conflict.", lineAt(text, conflict));
  if (text.includes("\0")) throw new Unreadable("It holds binary data.", lineAt(text, text.indexOf("\0")));
}

function add(inventory: Inventory, entry: Entry, location?: Location): void {
  const name = excerpt(withoutCredentials(entry.name), MAX_NAME_CHARS);
  const where = location ? { location } : {};
  if ("reason" in entry) inventory.notChecked.push({ name, reason: withoutCredentials(entry.reason), ...where });
  else
    inventory.dependencies.push({
      ecosystem: entry.ecosystem,
      name,
      version: withoutCredentials(entry.version),
      ...where,
    });
}

/** Private indexes and repositories are often written with a token in the URL, and reports get shared. */
function withoutCredentials(text: string): string {
  return text.replace(/:\/\/[^\s/]*@/g, "://");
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
