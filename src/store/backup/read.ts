import type * as z from "zod";
import { tryParseJson } from "../../core/json.ts";
import { unavailable } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import { BLOB_KEY } from "../blobs.ts";
import { MIGRATIONS } from "../migrations/index.ts";
import { type Entry, notABackup, readArchive } from "./archive.ts";
import {
  BACKUP_VERSION,
  END_ENTRY,
  End,
  HOME_FOLDERS,
  HOME_SETTINGS,
  Label,
  MANIFEST_ENTRY,
  Manifest,
  Rows,
  TABLES,
} from "./format.ts";
import { messages } from "./messages.ts";

export type Item =
  | { kind: "manifest"; manifest: Manifest }
  | { kind: "rows"; table: string; rows: Rows }
  | { kind: "blob"; key: string; bytes: Buffer }
  | { kind: "home"; path: string; bytes: Buffer; mtime: Date | undefined }
  | { kind: "end"; end: End };

/** Each entry, checked: no name in a backup leads outside the places that a backup covers. */
export async function* readBackup(path: string, signal: AbortSignal): AsyncGenerator<Item> {
  let last: Item | undefined;
  for await (const entry of readArchive(path, signal)) {
    if (entry.name === MANIFEST_ENTRY) refuseNewer(entry.bytes);
    const item = itemOf(entry);
    if (!item || (item.kind === "manifest") !== (last === undefined) || last?.kind === "end") {
      throw notABackup(path, messages.unexpected_entry({ name: excerpt(entry.name, 80) }));
    }
    last = item;
    yield item;
  }
  if (last?.kind !== "end") throw notABackup(path, messages.cut_short());
}

function itemOf({ name, bytes, mtime }: Entry): Item | undefined {
  const [top, first = "", ...rest] = name.split("/");
  if (name === MANIFEST_ENTRY) return parsed(bytes, Manifest, (manifest) => ({ kind: "manifest", manifest }));
  if (name === END_ENTRY) return parsed(bytes, End, (end) => ({ kind: "end", end }));
  if (top === "tables" && TABLES.has(first))
    return parsed(bytes, Rows, (rows) => ({ kind: "rows", table: first, rows }));
  if (top === "blobs" && rest.length === 0 && BLOB_KEY.test(first)) return { kind: "blob", key: first, bytes };
  const isCovered = (rest.length === 0 ? HOME_SETTINGS : HOME_FOLDERS).includes(first);
  if (top !== "home" || !isCovered || rest.some((part) => /^\.{0,2}$|\0/.test(part))) return undefined;
  return { kind: "home", path: [first, ...rest].join("/"), bytes, mtime };
}

function parsed<T>(bytes: Buffer, schema: z.ZodType<T>, toItem: (value: T) => Item): Item | undefined {
  const { success, data } = schema.safeParse(tryParseJson(bytes.toString()));
  return success ? toItem(data) : undefined;
}

function refuseNewer(manifest: Buffer): void {
  const json = tryParseJson(manifest.toString());
  const label = Label.safeParse(json).data;
  const migrations = Manifest.safeParse(json).data?.migrations ?? [];
  if (!label || (label.version <= BACKUP_VERSION && migrations.every((name) => Object.hasOwn(MIGRATIONS, name))))
    return;
  const release = excerpt(label.release, 40);
  throw unavailable(messages.newer_format({ release }), {
    rule: "newer_format",
  });
}
