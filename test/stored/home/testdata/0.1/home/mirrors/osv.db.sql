PRAGMA journal_mode = wal;
PRAGMA user_version = 1;
BEGIN;
CREATE TABLE ecosystems (
     name TEXT PRIMARY KEY, fetched_at TEXT NOT NULL, as_of TEXT,
     records INTEGER NOT NULL, broken INTEGER NOT NULL, releases TEXT NOT NULL
   ) WITHOUT ROWID;
INSERT INTO ecosystems VALUES ('PyPI', '2026-12-25T16:10:26.666Z', '2025-01-01T00:00:00.000Z', 5, 0, '[]');
CREATE TABLE records (
     number INTEGER PRIMARY KEY, ecosystem TEXT NOT NULL, id TEXT NOT NULL,
     modified_ms INTEGER NOT NULL, crc INTEGER, broken INTEGER NOT NULL,
     UNIQUE (ecosystem, id)
   );
INSERT INTO records VALUES (1, 'PyPI', 'DEMO-1', 1735689600000, 3967133024, 0);
INSERT INTO records VALUES (2, 'PyPI', 'DEMO-2', 1735689600000, 1900501200, 0);
INSERT INTO records VALUES (3, 'PyPI', 'DEMO-3', 1735689600000, 514036650, 0);
INSERT INTO records VALUES (4, 'PyPI', 'DEMO-4', 1735689600000, 458251481, 0);
INSERT INTO records VALUES (5, 'PyPI', 'DEMO-5', 1735689600000, 1089750948, 0);
CREATE TABLE listings (
     record INTEGER NOT NULL, ecosystem TEXT NOT NULL, package TEXT NOT NULL COLLATE NOCASE,
     name TEXT NOT NULL, branches TEXT NOT NULL, details TEXT NOT NULL
   );
INSERT INTO listings VALUES (1, 'PyPI', 'demo', 'demo', '[{"intervals":[{"fixed":"2.0"}],"versions":[]}]', '{"id":"DEMO-1","aliases":["CVE-2024-1001"],"cves":["CVE-2024-1001"],"summary":"Flaw DEMO-1","malicious":false,"informational":null,"scores":[{"version":"3.1","score":9.8,"severity":"CRITICAL","vector":"CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H","source":"DEMO-1"}],"rating":null,"published":null,"modified":"2025-01-01T00:00:00Z","references":["https://acme.example/demo"]}');
INSERT INTO listings VALUES (2, 'PyPI', 'stuck', 'stuck', '[{"intervals":[{}],"versions":[]}]', '{"id":"DEMO-2","aliases":[],"cves":[],"summary":"Flaw DEMO-2","malicious":false,"informational":null,"scores":[{"version":"3.1","score":5.3,"severity":"MEDIUM","vector":"CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:L","source":"DEMO-2"}],"rating":null,"published":null,"modified":"2025-01-01T00:00:00Z","references":[]}');
INSERT INTO listings VALUES (3, 'PyPI', 'stuck', 'stuck', '[{"intervals":[{"fixed":"1.5"}],"versions":[]}]', '{"id":"DEMO-3","aliases":[],"cves":[],"summary":"Flaw DEMO-3","malicious":false,"informational":null,"scores":[],"rating":null,"published":null,"modified":"2025-01-01T00:00:00Z","references":[]}');
INSERT INTO listings VALUES (4, 'PyPI', 'accepted', 'accepted', '[{"intervals":[{"last_affected":"3.0"}],"versions":[]}]', '{"id":"DEMO-4","aliases":[],"cves":[],"summary":"Flaw DEMO-4","malicious":false,"informational":null,"scores":[],"rating":null,"published":null,"modified":"2025-01-01T00:00:00Z","references":[]}');
INSERT INTO listings VALUES (5, 'PyPI', 'odd', 'odd', '[{"intervals":[{"fixed":"not-a-version"}],"versions":[]}]', '{"id":"DEMO-5","aliases":[],"cves":[],"summary":"Flaw DEMO-5","malicious":false,"informational":null,"scores":[],"rating":null,"published":null,"modified":"2025-01-01T00:00:00Z","references":[]}');
CREATE INDEX listings_by_package ON listings (ecosystem, package);
CREATE INDEX listings_by_record ON listings (record);
COMMIT;
