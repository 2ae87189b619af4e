import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isRecord } from "../../core/input.ts";
import { invalidInput } from "../../core/problem.ts";
import { decodeUnicode } from "../../core/unicode-text.ts";
import { messages } from "./messages.ts";

const LOGIN_VERSION = 1;

/** What `vigia login` keeps: a team's server, and a key of that server. */
export interface Login {
  url: string;
  key: string;
}

export function readLogin(path: string): Login | null {
  if (!existsSync(path)) return null;
  let saved: unknown;
  try {
    saved = JSON.parse(decodeUnicode(readFileSync(path)));
  } catch {
    // The parser's message would quote the key.
  }
  const { version, url, key } = isRecord(saved) ? saved : {};
  if (version === LOGIN_VERSION && typeof url === "string" && typeof key === "string") return { url, key };
  throw invalidInput(Number(version) > LOGIN_VERSION ? messages.file_newer({ path }) : messages.file_damaged({ path }));
}

/** In a file that only the user can read. It is a new file each time, so an old one's mode does not carry over. */
export function writeLogin(path: string, login: Login): void {
  const draft = `${path}.${crypto.randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, `${JSON.stringify({ version: LOGIN_VERSION, ...login }, null, 2)}\n`, {
      mode: 0o600,
      flag: "wx",
    });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Whether there was one. */
export function deleteLogin(path: string): boolean {
  const existed = existsSync(path);
  rmSync(path, { force: true });
  return existed;
}
