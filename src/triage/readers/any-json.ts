import { Unreadable } from "../../core/data-file.ts";
import { isRecord } from "../../core/input.ts";
import { idsIn } from "../ids.ts";
import { MAX_DEPTH } from "../limits.ts";
import { messages } from "../messages.ts";
import * as fields from "./fields.ts";
import { isHost } from "./hosts.ts";
import type { Reader, Row } from "./reader.ts";

/** The longest that an id alone can be. */
const MAX_ID_CHARS = 30;

/** What an object says of all that lies within it. */
type Context = Omit<Row, "ids">;
type Entries = [key: string, value: unknown][];

/** JSON of any other scanner or script, read by the names of its keys. */
export const anyJson: Reader<unknown> = {
  format: "json",
  recognises: () => true,

  read(json, sink) {
    const rows: Row[] = [];
    collect(json, {}, 0, rows);
    // A ticket saved as JSON has its ids in its description, and nowhere else.
    if (!rows.some(({ ids }) => ids.length > 0)) rows.push({ ids: idsIn(JSON.stringify(json)) });
    for (const row of rows) sink.add(row);
  },
};

function collect(value: unknown, outer: Context, depth: number, rows: Row[]): void {
  if (depth > MAX_DEPTH) throw new Unreadable(messages.nested_too_deep({ max_depth: MAX_DEPTH }));
  if (typeof value === "string") rows.push({ ...outer, ids: idsIn(value) });
  if (Array.isArray(value)) for (const item of value) collect(item, outer, depth + 1, rows);
  if (!isRecord(value)) return;

  const entries = entriesOf(value);
  const own = contextOf(entries);
  const context = { ...outer, ...own };
  const before = rows.length;
  const ids = ownIds(entries);
  if (ids.length > 0) rows.push({ ...context, ids });
  for (const [name, inner] of Object.entries(value)) {
    // Some scripts write {"CVE-2021-44228": [hosts]}, and others {"web01.example.com": [ids]}.
    if (isId(name)) {
      const assets = isRecord(inner) ? contextOf(entriesOf(inner)).assets : textsOf(inner).filter(isHost);
      rows.push({ ...context, ids: idsIn(name), assets: assets?.length ? assets : context.assets });
    } else if (isHost(name)) collect(inner, { ...context, assets: [name] }, depth + 1, rows);
    else if (!fields.MENTION_FIELD.test(fields.fieldKey(name)) || isRecord(inner))
      for (const item of [inner].flat()) if (typeof item === "object") collect(item, context, depth + 1, rows);
  }
  if (own.assets && rows.length === before && depth <= 2) rows.push({ ids: [] });
}

function entriesOf(record: Record<string, unknown>): Entries {
  return Object.entries(record).map(([name, value]) => [fields.fieldKey(name), value]);
}

function ownIds(entries: Entries): string[] {
  const under = (isWanted: (key: string) => boolean): string[] =>
    entries.flatMap(([key, value]) => (isWanted(key) ? textsOf(value) : []));
  const named = [
    ...under((key) => fields.ID_FIELD.test(key)),
    ...under((key) => !fields.MENTION_FIELD.test(key)).filter(isId),
  ];
  const ids = idsIn(named.join("\n"));
  return ids.length > 0 ? ids : idsIn(under((key) => fields.TITLE_FIELD.test(key)).join("\n"));
}

function contextOf(entries: Entries): Context {
  const byKey = new Map(entries);
  const first = (keys: readonly string[]): string[] =>
    keys
      .filter((key) => byKey.has(key))
      .map((key) => namesOf(byKey.get(key)))
      .find((names) => names.length > 0) ?? [];
  const [assets, [name], [status]] = [
    first(fields.ASSET_FIELDS),
    first(fields.PACKAGE_FIELDS),
    first(fields.STATUS_FIELDS),
  ];
  const namesFix = fields.FIX_FIELDS.some((key) => byKey.has(key));
  return {
    ...(assets.length > 0 && { assets }),
    ...(name && {
      package: { name, version: first(fields.VERSION_FIELDS)[0], fixed: first(fields.FIX_FIELDS).join(", ") },
    }),
    ...(status && { closedAs: fields.closedStatus(status, { namesFix }) }),
  };
}

/** An asset or a package may be an object that has a name. */
function namesOf(value: unknown): string[] {
  return [value].flat().flatMap((item) => {
    if (!isRecord(item)) return textsOf(item);
    const byKey = new Map(entriesOf(item));
    return [...fields.ASSET_FIELDS, "name"]
      .filter((key) => byKey.has(key))
      .flatMap((key) => textsOf(byKey.get(key)))
      .slice(0, 1);
  });
}

function textsOf(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === "string" && item !== "");
}

function isId(text: string): boolean {
  return text.length <= MAX_ID_CHARS && idsIn(text)[0]?.length === text.trim().length;
}
