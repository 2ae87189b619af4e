/** Keeps a whole VIGIA_HOME as text, with each SQLite file as the SQL that makes it again. */
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { writeFiles } from "../../contract/installation.ts";
import { PROJECT, sessionsFolder } from "../sample.ts";

/** Work in progress, and SQLite's own logs. */
const LEFT_OUT = /^(tmp|downloads)\/|-(wal|shm)$|\.lock$/;

function filesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => statSync(join(folder, path)).isFile());
}

/** Sessions and watch history are kept by a project's path, which in a sample is PROJECT. */
export function saveHome(home: string, project: string, sample: string): void {
  for (const path of filesIn(home).filter((path) => !LEFT_OUT.test(path))) {
    const [name, text] = path.endsWith(".db")
      ? [`${path}.sql`, dump(join(home, path))]
      : [path.replace(sessionsFolder(project), sessionsFolder(PROJECT)), readFileSync(join(home, path), "utf8")];
    writeFiles(sample, { [name]: text.replaceAll(project, PROJECT) });
  }
}

export function loadHome(sample: string, project: string, home: string): void {
  for (const path of filesIn(sample)) {
    const text = readFileSync(join(sample, path), "utf8").replaceAll(PROJECT, project);
    if (!path.endsWith(".db.sql")) {
      writeFiles(home, { [path.replace(sessionsFolder(PROJECT), sessionsFolder(project))]: text });
      continue;
    }
    mkdirSync(dirname(join(home, path)), { recursive: true });
    // Rows come in the order of their tables, and some are those of a text index's own tables.
    const options = { enableForeignKeyConstraints: false, defensive: false };
    const db = new DatabaseSync(join(home, path.replace(/\.sql$/, "")), options);
    db.exec(text);
    db.close();
  }
}

function dump(path: string): string {
  const db = new DatabaseSync(path);
  const all = (sql: string): any[] => db.prepare(sql).all();
  const kinds = new Map(all("pragma table_list").map(({ name, type }) => [name, type]));
  const rowsOf = (table: string) => {
    const values = all(`pragma table_info("${table}")`).map(({ name }) => `quote("${name}")`);
    const rows = all(`select ${values.join(" || ', ' || ")} as row from "${table}"`);
    return rows.map(({ row }) => `INSERT INTO ${table} VALUES (${row})`);
  };
  // A text index keeps no text from which to build it again, so its own tables, which it makes itself, are copied.
  const statements = all("select name, sql from sqlite_schema where sql not null").flatMap(({ name, sql }) => {
    if (kinds.get(name) === "shadow") return [`DELETE FROM ${name}`, ...rowsOf(name)];
    return kinds.get(name) === "table" ? [sql, ...rowsOf(name)] : [sql];
  });
  const pragmas = ["journal_mode", "user_version"].map((name) => `PRAGMA ${name} = ${all(`pragma ${name}`)[0][name]}`);
  db.close();
  return [...pragmas, "BEGIN", ...statements, "COMMIT"].map((statement) => `${statement};\n`).join("");
}
