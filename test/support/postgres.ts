import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Client } from "pg";
import { reservedPort } from "./ports.ts";
import { until } from "./until.ts";

const DEBIAN_ROOT = "/usr/lib/postgresql";
const debianFolders = existsSync(DEBIAN_ROOT) ? readdirSync(DEBIAN_ROOT).map((v) => join(DEBIAN_ROOT, v, "bin")) : [];
const initdb = [...(process.env.PATH ?? "").split(":"), ...debianFolders]
  .map((folder) => join(folder, "initdb"))
  .find((path) => existsSync(path));

export const LACKS_POSTGRES = (!initdb || Boolean(process.env.VIGIA_TEST_NODE_ONLY)) && "PostgreSQL";

/** A PostgreSQL server of its own, in `folder`, which must be empty and which other users must be able to reach. */
export async function startPostgres(folder: string) {
  if (!initdb) throw new Error("PostgreSQL is not installed.");
  const [command = "", ...prefix] = unprivileged(folder);
  const data = join(folder, "db");
  const port = await reservedPort();
  const create = ["-D", data, "-U", "vigia", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  await promisify(execFile)(command, [...prefix, initdb, ...create], { cwd: folder });
  const urlOf = (database: string) => `postgres://vigia@127.0.0.1:${port}/${database}`;
  let databases = 0;

  async function query(text: string, url = urlOf("postgres")) {
    const client = new Client(url).on("error", () => {});
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  async function launch() {
    // Without fsync a commit still outlasts a crash of the server, though not one of the machine.
    const options = ["-D", data, "-p", String(port), "-h", "127.0.0.1", "-k", "", "-F"];
    const child = spawn(command, [...prefix, join(dirname(initdb as string), "postgres"), ...options], {
      cwd: folder,
      stdio: "ignore",
    });
    const ended = once(child, "exit");
    await until("PostgreSQL answers", () => query("select 1"));
    return { child, ended };
  }

  let server = await launch();
  return {
    query,
    /** The URL of a new, empty database. */
    async newDatabase(options = "") {
      const name = `vigia_${++databases}`;
      await query(`create database ${name} ${options}`);
      return urlOf(name);
    },
    /** "fast" says goodbye to its clients. "immediate" is a crash, from which the next start must recover. */
    async stop(mode: "fast" | "immediate" = "immediate") {
      server.child.kill(mode === "fast" ? "SIGINT" : "SIGQUIT");
      await server.ended;
    },
    async start() {
      server = await launch();
    },
  };
}

/** The start of a command line. PostgreSQL refuses to run as root. */
function unprivileged(folder: string): string[] {
  if (process.getuid?.() !== 0) return ["env"];
  const [uid = 0, gid = 0] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  try {
    chownSync(folder, uid, gid);
    return ["setpriv", `--reuid=${uid}`, `--regid=${gid}`, "--clear-groups"];
  } catch {
    // Root of a user namespace has no other user to become, but can give itself another name.
    return ["unshare", "--user", `--map-user=${uid}`, `--map-group=${gid}`];
  }
}
