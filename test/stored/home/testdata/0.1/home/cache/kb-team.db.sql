PRAGMA journal_mode = wal;
PRAGMA user_version = 1;
BEGIN;
CREATE TABLE sources (
     id TEXT PRIMARY KEY, name TEXT NOT NULL, license TEXT NOT NULL, attribution TEXT NOT NULL,
     license_text TEXT NOT NULL, stamp TEXT NOT NULL, fetched_at TEXT NOT NULL);
INSERT INTO sources VALUES ('runbooks', 'runbooks', 'LicenseRef-Proprietary', 'runbooks', '', '1:2319315:282:1798215027634.5652', '2026-12-25T16:10:27.629Z');
CREATE TABLE failures (source TEXT PRIMARY KEY, message TEXT NOT NULL);
CREATE TABLE documents (
     number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE COLLATE NOCASE, source TEXT NOT NULL, title TEXT NOT NULL,
     path TEXT, external_id TEXT, url TEXT NOT NULL, domains TEXT NOT NULL, tool TEXT,
     passages INTEGER NOT NULL, title_words INTEGER NOT NULL);
INSERT INTO documents VALUES (1, 'runbooks:quince-f5b06061', 'runbooks', 'Quince incident', 'quince.md', NULL, '', 'ir', NULL, 1, 2);
CREATE TABLE sections (
     document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, number INTEGER NOT NULL,
     heading TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (document, number));
INSERT INTO sections VALUES (1, 1, '', 'Rotate the quince keys first.');
CREATE TABLE ids (
     key TEXT NOT NULL, document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, note TEXT,
     PRIMARY KEY (key, document)) WITHOUT ROWID;
CREATE INDEX ids_by_document ON ids (document);
CREATE TABLE words (
     word TEXT NOT NULL, source TEXT NOT NULL, uses INTEGER NOT NULL, PRIMARY KEY (word, source)) WITHOUT ROWID;
INSERT INTO words VALUES ('first', 'runbooks', 2);
INSERT INTO words VALUES ('incident', 'runbooks', 1);
INSERT INTO words VALUES ('keys', 'runbooks', 2);
INSERT INTO words VALUES ('quince', 'runbooks', 4);
INSERT INTO words VALUES ('rotate', 'runbooks', 2);
CREATE VIRTUAL TABLE passages USING fts5(
     text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2');
DELETE FROM passages_data;
INSERT INTO passages_data VALUES (1, X'040D');
INSERT INTO passages_data VALUES (10, X'00000000FF00000101010100010101010101000004');
INSERT INTO passages_data VALUES (137438953473, X'0000005D0630666972737490800302063E02060105696E636964908000020301036B656990800302053E020501057175696E6390800002020202020102043E02040105726F74617490800302023E0202010374686590800302033E0203040F0C0D150F');
DELETE FROM passages_idx;
INSERT INTO passages_idx VALUES (1, X'', 2);
DELETE FROM passages_docsize;
INSERT INTO passages_docsize VALUES (262144, X'02', 1);
INSERT INTO passages_docsize VALUES (262146, X'01', 1);
INSERT INTO passages_docsize VALUES (262147, X'05', 1);
INSERT INTO passages_docsize VALUES (262209, X'05', 1);
DELETE FROM passages_config;
INSERT INTO passages_config VALUES ('version', 4);
COMMIT;
