import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { MIB } from "../../../core/limits.ts";
import { type Coded, messageIn, worded } from "../../../core/message.ts";
import { explanationOf, invalidInput } from "../../../core/problem.ts";
import { decodeSavedText } from "../../../core/saved-text.ts";
import { domainNamed } from "../search/filters.ts";
import { wordsOf } from "../search/words.ts";
import { CWE_SOURCE, KB_SOURCES } from "../sources.ts";
import { readTeamSource } from "./indexing.ts";
import { messages } from "./messages.ts";
import { saveTeamSource, TEAM_FORMAT_VERSION, TEAM_SOURCE_NAME, type TeamSource, teamStamps } from "./store.ts";

export interface AddRequest {
  folder: string;
  /** The folder's name, if none is given. */
  source?: string;
  license?: string;
  attribution?: string;
  /** Separated by commas. */
  domains?: string;
  url?: string;
}

export interface Added {
  source: string;
  license: string;
  documents: number;
  replaced: boolean;
  skipped: { path: string; reason: string; reason_coded?: Coded }[];
}

const MAX_FILE_BYTES = 2 * MIB;
const MAX_SOURCE_BYTES = 100 * MIB;
const MARKDOWN_FILE = /\.(md|markdown|mdx)$/i;

/** Copies a folder's Markdown in as one source, in place of any earlier copy under that name. */
export async function addTeamSource(teamFolder: string, request: AddRequest): Promise<Added> {
  const folder = resolve(request.folder);
  if (!(await stat(folder).catch(() => null))?.isDirectory()) {
    throw invalidInput(messages.not_a_folder({ folder: request.folder }));
  }
  const name = teamSourceName(request.source ?? basename(folder));
  if (request.url !== undefined && !/^https?:$/.test(URL.parse(request.url)?.protocol ?? "")) {
    throw invalidInput(messages.bad_url());
  }
  const domains = [...new Set((request.domains ?? "ir").split(",").map(domainNamed))];
  const { files, skipped } = await readFolder(folder);
  const source: TeamSource = {
    version: TEAM_FORMAT_VERSION,
    license: request.license?.trim() || "LicenseRef-Proprietary",
    attribution: request.attribution?.trim() || request.source?.trim() || name,
    domains,
    base_url: request.url ?? null,
    added_at: new Date().toISOString(),
    files,
  };

  const readPaths = new Set(readTeamSource(source).drafts.map(({ path }) => path));
  for (const { path } of files)
    if (!readPaths.has(path)) skipped.push({ path, ...worded("reason", messages.file_empty()) });
  if (readPaths.size === 0) {
    const reasons = skipped
      .slice(0, 3)
      .map((file) => messages.file_skipped({ path: file.path, cause: messageIn(file, "reason") }));
    throw invalidInput(messages.no_markdown({ folder: request.folder, skipped: reasons }));
  }
  const replaced = teamStamps(teamFolder).has(name);
  await saveTeamSource(teamFolder, name, source);
  return { source: name, license: source.license, documents: readPaths.size, replaced, skipped };
}

export function teamSourceName(typed: string): string {
  const name = wordsOf(typed).join("-");
  if (!TEAM_SOURCE_NAME.test(name)) throw invalidInput(messages.bad_name());
  if ([CWE_SOURCE, ...KB_SOURCES].some(({ id }) => id === name)) {
    throw invalidInput(messages.name_reserved({ name }));
  }
  return name;
}

async function readFolder(root: string): Promise<Pick<TeamSource, "files"> & Pick<Added, "skipped">> {
  const files: TeamSource["files"] = [];
  const skipped: Added["skipped"] = [];
  let total = 0;

  async function readMarkdown(path: string): Promise<void> {
    const { size } = await stat(join(root, path));
    if (size > MAX_FILE_BYTES) throw invalidInput(messages.file_too_large({ limit_bytes: MAX_FILE_BYTES }));
    const text = decodeSavedText(await readFile(join(root, path)));
    if (text.includes("\0")) throw invalidInput(messages.file_not_text());
    total += size;
    // macOS stores accents apart from their letters, which would give the same file another id there.
    files.push({ path: path.normalize("NFC"), text });
  }
  async function visit(prefix: string): Promise<void> {
    for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      const skip = (error: unknown): void => void skipped.push({ path, ...worded("reason", explanationOf(error)) });
      if (entry.name.startsWith(".") || entry.name === "node_modules" || total > MAX_SOURCE_BYTES) continue;
      // Every user of this installation can read what is added, so a link must not bring in a file from elsewhere.
      if (entry.isSymbolicLink()) skipped.push({ path, ...worded("reason", messages.file_is_link()) });
      else if (entry.isDirectory()) await visit(`${path}/`).catch(skip);
      else if (entry.isFile() && MARKDOWN_FILE.test(path)) await readMarkdown(path).catch(skip);
    }
  }
  await visit("").catch((error: unknown) => {
    throw invalidInput(messages.unreadable({ path: root, cause: explanationOf(error) }));
  });
  if (total > MAX_SOURCE_BYTES) {
    throw invalidInput(messages.folder_too_large({ folder: root, limit_bytes: MAX_SOURCE_BYTES }));
  }
  return { files, skipped };
}
