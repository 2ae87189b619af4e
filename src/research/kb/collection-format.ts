/** A collection is one SQLite file of documents and their index. The built-in, public and team documents have one each. */
export const COLLECTION_FORMAT: readonly string[] = [
  `CREATE TABLE sources (
     id TEXT PRIMARY KEY, name TEXT NOT NULL, license TEXT NOT NULL, attribution TEXT NOT NULL,
     license_text TEXT NOT NULL, stamp TEXT NOT NULL, fetched_at TEXT NOT NULL);
   CREATE TABLE failures (source TEXT PRIMARY KEY, message TEXT NOT NULL);
   CREATE TABLE documents (
     number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE COLLATE NOCASE, source TEXT NOT NULL, title TEXT NOT NULL,
     path TEXT, external_id TEXT, url TEXT NOT NULL, domains TEXT NOT NULL, tool TEXT,
     passages INTEGER NOT NULL, title_words INTEGER NOT NULL);
   CREATE TABLE sections (
     document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, number INTEGER NOT NULL,
     heading TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (document, number));
   CREATE TABLE ids (
     key TEXT NOT NULL, document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, note TEXT,
     PRIMARY KEY (key, document)) WITHOUT ROWID;
   CREATE INDEX ids_by_document ON ids (document);
   CREATE TABLE words (
     word TEXT NOT NULL, source TEXT NOT NULL, uses INTEGER NOT NULL, PRIMARY KEY (word, source)) WITHOUT ROWID;
   CREATE VIRTUAL TABLE passages USING fts5(
     text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2');`,
];

/** Its name among the assets of a build. */
export const BUILT_IN_COLLECTION = "kb-cwe.db";

/** Raise it when documents are read or indexed differently, and the next sync reads every source again. */
export const READING_VERSION = 2;

/*
 * A passage's rowid is its place: document, section, then slot. A list of matching rowids therefore says where in
 * which documents a word stands, and ranking needs to read nothing else.
 */
export const SLOTS_PER_SECTION = 64;
const SECTIONS_PER_DOCUMENT = 4096;
export const PLACES_PER_DOCUMENT = SLOTS_PER_SECTION * SECTIONS_PER_DOCUMENT;

/** The slots of section 0, which describes the document. */
export const TITLE_SLOT = 0;
export const ALIASES_SLOT = 1;
export const KEYWORDS_SLOT = 2;
export const LEAD_SLOT = 3;
/** In every other section; its passages follow from 1. */
export const HEADING_SLOT = 0;

export function placeOf(document: number, section: number, slot: number): number {
  return document * PLACES_PER_DOCUMENT + section * SLOTS_PER_SECTION + slot;
}
