PRAGMA journal_mode = wal;
PRAGMA user_version = 1;
BEGIN;
CREATE TABLE sources (
     id TEXT PRIMARY KEY, name TEXT NOT NULL, license TEXT NOT NULL, attribution TEXT NOT NULL,
     license_text TEXT NOT NULL, stamp TEXT NOT NULL, fetched_at TEXT NOT NULL);
INSERT INTO sources VALUES ('owasp-cheatsheets', 'OWASP Cheat Sheet Series', 'CC-BY-SA-4.0', 'OWASP Cheat Sheet Series, OWASP Foundation and contributors', 'A made-up licence.', '1:e47a08d4ad4975fb5f87e8f322fc1fc73bd9dc01228c6fb96c4ab81089e883ed', '2026-12-25T16:10:26.770Z');
INSERT INTO sources VALUES ('owasp-wstg', 'OWASP Web Security Testing Guide', 'CC-BY-SA-4.0', 'OWASP Web Security Testing Guide, OWASP Foundation and contributors', '', '1:af3dbfdea0c9a8ed27383679a62ac9c4b2512da8164948897e8db486ae6b1ed7', '2026-12-25T16:10:26.800Z');
INSERT INTO sources VALUES ('tldr', 'tldr pages', 'CC-BY-4.0', 'tldr-pages team and contributors', '', '1:040405cbd0eefa2c7dc557211395a6d5d9236452aaa4ac83f23a0e0282c6eff2', '2026-12-25T16:10:26.815Z');
INSERT INTO sources VALUES ('mitre-attack', 'MITRE ATT&CK for Enterprise', 'LicenseRef-MITRE-ATTACK', '© 2025 The MITRE Corporation. This work is reproduced and distributed with the permission of The MITRE Corporation.', 'A made-up licence.', '1:9794b70b51438a80282462e00db49beffbfb2998b4cc57e8e606c41ddde58392', '2026-12-25T16:10:26.825Z');
CREATE TABLE failures (source TEXT PRIMARY KEY, message TEXT NOT NULL);
CREATE TABLE documents (
     number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE COLLATE NOCASE, source TEXT NOT NULL, title TEXT NOT NULL,
     path TEXT, external_id TEXT, url TEXT NOT NULL, domains TEXT NOT NULL, tool TEXT,
     passages INTEGER NOT NULL, title_words INTEGER NOT NULL);
INSERT INTO documents VALUES (1, 'owasp-cheatsheets:password-storage-cheat-sheet-a79726fc', 'owasp-cheatsheets', 'Password Storage Cheat Sheet', 'cheatsheets/Password_Storage_Cheat_Sheet.md', NULL, 'https://cheatsheetseries.owasp.org/cheatsheets/Password_Storage_Cheat_Sheet.html', 'web', NULL, 2, 2);
INSERT INTO documents VALUES (2, 'owasp-wstg:05-sql-10c7e5df', 'owasp-wstg', 'Testing for SQL Injection', 'document/4-Testing/05-SQL.md', 'WSTG-INPV-05', 'https://owasp.org/www-project-web-security-testing-guide/latest/4-Testing/05-SQL', 'web offensive', NULL, 1, 2);
INSERT INTO documents VALUES (3, 'tldr:nmap-65f12cb9', 'tldr', 'nmap', 'pages/common/nmap.md', NULL, 'https://github.com/tldr-pages/tldr/blob/cccccccccccccccccccccccccccccccccccccccc/pages/common/nmap.md', 'tools', 'nmap', 1, 1);
INSERT INTO documents VALUES (4, 'mitre-attack:T1059', 'mitre-attack', 'Command Interpreter', NULL, 'T1059', 'https://attack.example/T1059', 'attack', NULL, 1, 2);
INSERT INTO documents VALUES (5, 'mitre-attack:T1059.001', 'mitre-attack', 'Command Interpreter: PowerShell', NULL, 'T1059.001', 'https://attack.example/T1059.001', 'attack', NULL, 1, 3);
CREATE TABLE sections (
     document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, number INTEGER NOT NULL,
     heading TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (document, number));
INSERT INTO sections VALUES (1, 1, '', 'Hash each password with Argon2id.');
INSERT INTO sections VALUES (1, 2, 'Peppering', 'Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. A pepper is kept apart from the database.');
INSERT INTO sections VALUES (2, 1, 'Summary', 'Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided. Review the setting with the team that owns it, and write down what was decided.');
INSERT INTO sections VALUES (3, 1, '', '> Network port scanner.

- read hosts from a file:

`nmap -iL {{file}}`');
INSERT INTO sections VALUES (4, 1, 'Description', 'Adversaries may abuse `Command Interpreter` to run code.');
INSERT INTO sections VALUES (4, 2, 'Sub-techniques', '- T1059.001 Command Interpreter: PowerShell');
INSERT INTO sections VALUES (5, 1, 'Description', 'Adversaries may abuse `PowerShell` to run code.');
CREATE TABLE ids (
     key TEXT NOT NULL, document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, note TEXT,
     PRIMARY KEY (key, document)) WITHOUT ROWID;
INSERT INTO ids VALUES ('t.1001', 5, 'T1001 was revoked; it is now T1059.001.');
INSERT INTO ids VALUES ('t.1059', 4, NULL);
INSERT INTO ids VALUES ('t.1059.001', 5, NULL);
INSERT INTO ids VALUES ('t.1086', 5, 'T1086 was revoked; it is now T1059.001.');
INSERT INTO ids VALUES ('wstg.inpv.5', 2, NULL);
CREATE INDEX ids_by_document ON ids (document);
CREATE TABLE words (
     word TEXT NOT NULL, source TEXT NOT NULL, uses INTEGER NOT NULL, PRIMARY KEY (word, source)) WITHOUT ROWID;
INSERT INTO words VALUES ('abuse', 'mitre-attack', 4);
INSERT INTO words VALUES ('adversaries', 'mitre-attack', 4);
INSERT INTO words VALUES ('apart', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('best', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('cheat', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('code', 'mitre-attack', 4);
INSERT INTO words VALUES ('command', 'mitre-attack', 4);
INSERT INTO words VALUES ('command', 'tldr', 1);
INSERT INTO words VALUES ('database', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('decided', 'owasp-cheatsheets', 10);
INSERT INTO words VALUES ('decided', 'owasp-wstg', 11);
INSERT INTO words VALUES ('description', 'mitre-attack', 2);
INSERT INTO words VALUES ('down', 'owasp-cheatsheets', 10);
INSERT INTO words VALUES ('down', 'owasp-wstg', 11);
INSERT INTO words VALUES ('each', 'owasp-cheatsheets', 2);
INSERT INTO words VALUES ('example', 'tldr', 1);
INSERT INTO words VALUES ('file', 'tldr', 4);
INSERT INTO words VALUES ('from', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('from', 'tldr', 2);
INSERT INTO words VALUES ('hash', 'owasp-cheatsheets', 2);
INSERT INTO words VALUES ('hosts', 'tldr', 2);
INSERT INTO words VALUES ('injection', 'owasp-wstg', 1);
INSERT INTO words VALUES ('inpv', 'owasp-wstg', 1);
INSERT INTO words VALUES ('interpreter', 'mitre-attack', 4);
INSERT INTO words VALUES ('kept', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('line', 'tldr', 1);
INSERT INTO words VALUES ('mitre', 'mitre-attack', 2);
INSERT INTO words VALUES ('network', 'tldr', 2);
INSERT INTO words VALUES ('nmap', 'tldr', 3);
INSERT INTO words VALUES ('owasp', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('owasp', 'owasp-wstg', 1);
INSERT INTO words VALUES ('owns', 'owasp-cheatsheets', 11);
INSERT INTO words VALUES ('owns', 'owasp-wstg', 11);
INSERT INTO words VALUES ('password', 'owasp-cheatsheets', 3);
INSERT INTO words VALUES ('pentest', 'owasp-wstg', 1);
INSERT INTO words VALUES ('pepper', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('peppering', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('port', 'tldr', 2);
INSERT INTO words VALUES ('powershell', 'mitre-attack', 3);
INSERT INTO words VALUES ('practices', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('prevent', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('read', 'tldr', 2);
INSERT INTO words VALUES ('review', 'owasp-cheatsheets', 11);
INSERT INTO words VALUES ('review', 'owasp-wstg', 11);
INSERT INTO words VALUES ('scanner', 'tldr', 2);
INSERT INTO words VALUES ('secure', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('setting', 'owasp-cheatsheets', 11);
INSERT INTO words VALUES ('setting', 'owasp-wstg', 11);
INSERT INTO words VALUES ('sheet', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('storage', 'owasp-cheatsheets', 1);
INSERT INTO words VALUES ('summary', 'owasp-wstg', 1);
INSERT INTO words VALUES ('team', 'owasp-cheatsheets', 11);
INSERT INTO words VALUES ('team', 'owasp-wstg', 11);
INSERT INTO words VALUES ('technique', 'mitre-attack', 2);
INSERT INTO words VALUES ('techniques', 'mitre-attack', 1);
INSERT INTO words VALUES ('test', 'owasp-wstg', 1);
INSERT INTO words VALUES ('testing', 'owasp-wstg', 1);
INSERT INTO words VALUES ('that', 'owasp-cheatsheets', 11);
INSERT INTO words VALUES ('that', 'owasp-wstg', 11);
INSERT INTO words VALUES ('tool', 'tldr', 1);
INSERT INTO words VALUES ('usage', 'tldr', 1);
INSERT INTO words VALUES ('what', 'owasp-cheatsheets', 10);
INSERT INTO words VALUES ('what', 'owasp-wstg', 11);
INSERT INTO words VALUES ('with', 'owasp-cheatsheets', 13);
INSERT INTO words VALUES ('with', 'owasp-wstg', 11);
INSERT INTO words VALUES ('write', 'owasp-cheatsheets', 10);
INSERT INTO words VALUES ('write', 'owasp-wstg', 11);
INSERT INTO words VALUES ('wstg', 'owasp-wstg', 2);
CREATE VIRTUAL TABLE passages USING fts5(
     text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2');
DELETE FROM passages_data;
INSERT INTO passages_data VALUES (1, X'1D833B');
INSERT INTO passages_data VALUES (10, X'00000000FF00000102010400000001050101010400001D');
INSERT INTO passages_data VALUES (687194767361, X'0000057E0430303031D080010203020135A080010204010161908101025C9FFF0202083E02080203627573C0800302043E02048FFF4202043E020402086476657273617269C0800302023E02028FFF4202023E020202026E6490800308101111117E0C0B11111111118FFF020A0B111111113E0C0B11111111110204706172749081010260020772676F6E32696490800302063E020602027474C0800202039080000203010462657374908002020301056368656174908000020402016BC080020204908000020402036F6465C0800302093E02098FFF4202083E020803056D6D616E64B0800202028FFF7E02020302053E02058FFF3F0202010764617461626173908101026302046563696490800308151111117E0C1011111111118FFF020A10111111113E0C1011111111110306736372697074C080400202908000020202036F776E90800308121111117E0C0D11111111118FFF020A0D111111113E0C0D111111111101046561636890800302033E0203020578616D706CB080020205010466696C65B080030409053E04090502026F72A0800002030203726F6D90810102619FFF0202073E020701046861736890800302023E020202036F7374B0800302063E02060102696CB08003020B3E020B02056E6A656374A08000020503027076A080010203030774657270726574C0800002030302063E02068FFF3F0203020173908101025E0201749080030A0F111111117E0C0A11111111118FFF020A0A111111113E0C0A111111111101046B657074908101025F01046C696E65B08002020301036D6169C0800302033E02038FFF4202033E02030203697472C080020202908000020201076E6574776F726BB0800302023E020202036D6170B08000020203020A3E020A01056F776173709080020202908000020203016E9080030A0E111111117E0C0911111111118FFF020A09111111113E0C091111111111010870617373776F726490800002020302043E02040206656E74657374A080020205030470706572908100020201025D02036F7274B0800302033E020303077765727368656CD0800002040302053E02050206726163746963908002020403056576656E749080020205010472656164B0800302053E02050304766965779080030A07111111117E0C0211111111118FFF020A02111111113E0C0211111111110202756EC0800302083E02088FFF4202073E020701077363616E6E6572B0800302043E020402046563757290800202060301749080030A09111111117E0C0411111111118FFF020A04111111113E0C04111111111102046865657490800002050202716CA0800002040205746F726167908000020302027562C08100020203056D6D617269A08040020201057431303539C0800102029080000202020365616D9080030A0C111111117E0C0711111111118FFF020A07111111113E0C071111111111030663686E697175C0800202057E02038FFF02020503027374A08000020202020602036861749080030A0D111111117E0C0811111111118FFF020A08111111113E0C0811111111110301659080031408050E050E050E050E057E1A03050E050E050E050E050E05138FFF021403050E050E050E050E053E1803050E050E050E050E050E0502016FC0800302073E02078FFF4202063E020603026F6CB080020204010475736167B0800202060102776190800308141111117E0C0F11111111118FFF020A0F111111113E0C0F111111111102026562A080020204020368617490800308131111117E0C0E11111111118FFF020A0E111111113E0C0E111111111102036974689080030C0507111111113E0205400C0511111111118FFF020A05111111113E0C05111111111102047269746590800308111111117E0C0C11111111118FFF020A0C111111113E0C0C11111111110203737467A080010202010203040A0810151A250B110E0B0C0D151C0E2712260E0C1009120E0D0C0C091908250B0B150F11101125150D0E0D140D0C0E2814110B250B090C090C1127150C273C13090B2509262B27');
DELETE FROM passages_idx;
INSERT INTO passages_idx VALUES (5, X'', 2);
DELETE FROM passages_docsize;
INSERT INTO passages_docsize VALUES (262144, X'04', 1);
INSERT INTO passages_docsize VALUES (262146, X'05', 1);
INSERT INTO passages_docsize VALUES (262147, X'4A', 1);
INSERT INTO passages_docsize VALUES (262209, X'05', 1);
INSERT INTO passages_docsize VALUES (262272, X'01', 1);
INSERT INTO passages_docsize VALUES (262273, X'62', 1);
INSERT INTO passages_docsize VALUES (524288, X'04', 2);
INSERT INTO passages_docsize VALUES (524289, X'03', 2);
INSERT INTO passages_docsize VALUES (524290, X'05', 2);
INSERT INTO passages_docsize VALUES (524291, X'4B', 2);
INSERT INTO passages_docsize VALUES (524352, X'01', 2);
INSERT INTO passages_docsize VALUES (524353, X'5A', 2);
INSERT INTO passages_docsize VALUES (786432, X'01', 3);
INSERT INTO passages_docsize VALUES (786434, X'05', 3);
INSERT INTO passages_docsize VALUES (786435, X'0B', 3);
INSERT INTO passages_docsize VALUES (786497, X'0B', 3);
INSERT INTO passages_docsize VALUES (1048576, X'02', 4);
INSERT INTO passages_docsize VALUES (1048577, X'01', 4);
INSERT INTO passages_docsize VALUES (1048578, X'04', 4);
INSERT INTO passages_docsize VALUES (1048579, X'08', 4);
INSERT INTO passages_docsize VALUES (1048640, X'01', 4);
INSERT INTO passages_docsize VALUES (1048641, X'08', 4);
INSERT INTO passages_docsize VALUES (1048704, X'02', 4);
INSERT INTO passages_docsize VALUES (1310720, X'03', 4);
INSERT INTO passages_docsize VALUES (1310721, X'02', 4);
INSERT INTO passages_docsize VALUES (1310722, X'04', 4);
INSERT INTO passages_docsize VALUES (1310723, X'07', 4);
INSERT INTO passages_docsize VALUES (1310784, X'01', 4);
INSERT INTO passages_docsize VALUES (1310785, X'07', 4);
DELETE FROM passages_config;
INSERT INTO passages_config VALUES ('version', 4);
COMMIT;
