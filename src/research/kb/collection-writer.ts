import { folded } from "../../core/text.ts";
import type { Sqlite } from "../../store/sqlite.ts";
import {
  ALIASES_SLOT,
  HEADING_SLOT,
  KEYWORDS_SLOT,
  LEAD_SLOT,
  PLACES_PER_DOCUMENT,
  placeOf,
  TITLE_SLOT,
} from "./collection-format.ts";
import type { Credit, Draft } from "./document.ts";
import { idKey } from "./ids.ts";
import { boundedSections } from "./markdown.ts";
import { passagesOf } from "./passages.ts";

interface Edition {
  credit: Credit;
  drafts: readonly Draft[];
  licenseText: string;
  /** Changes when the content does. */
  stamp: string;
  fetchedAt: string;
}

/** How much of a document's opening is taken to say what it is about. */
const LEAD_CHARS = 400;

/** Replaces one source. Readers see the old edition until the new one is whole. */
export function replaceSource(db: Sqlite, { credit, drafts, licenseText, stamp, fetchedAt }: Edition): void {
  const { id, name, license, attribution } = credit;
  db.transaction(() => {
    removeSource(db, id);
    db.run(
      "INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?, ?)",
      id,
      name,
      license,
      attribution,
      licenseText,
      stamp,
      fetchedAt,
    );
    const uses = new Map<string, number>();
    const passages = drafts.flatMap((draft) => storeDocument(db, id, draft));
    // In one run: FTS5 writes out its pending index whenever another table's statement opens a savepoint.
    for (const [place, text] of passages) {
      db.run("INSERT INTO passages (rowid, text) VALUES (?, ?)", BigInt(place), text);
      for (const word of folded(text).match(/\b[a-z]{4,24}\b/g) ?? []) uses.set(word, (uses.get(word) ?? 0) + 1);
    }
    db.run("INSERT INTO words SELECT key, ?, value FROM json_each(?)", id, JSON.stringify(Object.fromEntries(uses)));
  });
}

export function removeSource(db: Sqlite, source: string): void {
  db.run(
    `DELETE FROM passages WHERE rowid / ${PLACES_PER_DOCUMENT} IN (SELECT number FROM documents WHERE source = ?1)
       AND EXISTS (SELECT 1 FROM sources WHERE id = ?1)`,
    source,
  );
  for (const table of ["documents", "words", "failures"]) db.run(`DELETE FROM ${table} WHERE source = ?`, source);
  db.run("DELETE FROM sources WHERE id = ?", source);
}

/** Merges the index's segments, which makes look-ups faster. */
export function compact(db: Sqlite): void {
  db.exec("INSERT INTO passages (passages) VALUES ('optimize')");
}

/** Returns what is to be indexed, by place. */
function storeDocument(db: Sqlite, source: string, draft: Draft): [number, string][] {
  const sections = draft.sections
    .flatMap(boundedSections)
    .map((section) => ({ ...section, passages: section.unsearched ? [] : passagesOf(section.text) }));
  const body = sections.flatMap(({ passages }) => passages);
  const number = (db.get<{ last: number | null }>("SELECT max(number) AS last FROM documents")?.last ?? 0) + 1;
  db.run(
    "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    number,
    `${source}:${draft.key}`,
    source,
    draft.title,
    draft.path,
    draft.externalId,
    draft.url,
    draft.domains.join(" "),
    draft.tool,
    body.length,
    draft.title.replace(/cheat sheet|testing for|incident response playbook/i, "").match(/[\p{L}\d]+/gu)?.length ?? 1,
  );
  for (const { id, note } of [...(draft.externalId ? [{ id: draft.externalId }] : []), ...(draft.otherIds ?? [])]) {
    db.run("INSERT OR IGNORE INTO ids VALUES (?, ?, ?)", idKey(id), number, note ?? null);
  }

  const indexed: [number, string][] = [
    [placeOf(number, 0, TITLE_SLOT), draft.title],
    [placeOf(number, 0, ALIASES_SLOT), [draft.externalId, ...(draft.aliases ?? [])].join(" ")],
    [placeOf(number, 0, KEYWORDS_SLOT), draft.keywords ?? ""],
    [placeOf(number, 0, LEAD_SLOT), body.slice(0, 4).join(" ").slice(0, LEAD_CHARS)],
  ];
  for (const [index, { heading, text, passages }] of sections.entries()) {
    db.run("INSERT INTO sections VALUES (?, ?, ?, ?)", number, index + 1, heading, text.replaceAll("\0", ""));
    if (heading !== sections[index - 1]?.heading) indexed.push([placeOf(number, index + 1, HEADING_SLOT), heading]);
    for (const [slot, passage] of passages.entries()) indexed.push([placeOf(number, index + 1, slot + 1), passage]);
  }
  // Sections past the last place of a document can be read, but are not searched.
  return indexed.filter(([place, text]) => text.trim() !== "" && place < placeOf(number + 1, 0, 0));
}
