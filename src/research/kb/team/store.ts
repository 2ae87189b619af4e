/** A team's sources are users' data: each is one JSON file that holds its Markdown whole, apart from any index. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { describeIssues, isRecord } from "../../../core/input.ts";
import { tryParseJson } from "../../../core/json.ts";
import { notFound, unavailable } from "../../../core/problem.ts";
import { excerpt } from "../../../core/text.ts";
import { decodeUnicode } from "../../../core/unicode-text.ts";
import { KbDomain } from "../schema.ts";
import { messages } from "./messages.ts";

export const TEAM_FORMAT_VERSION = 1;
export const TEAM_SOURCE_NAME = /^[a-z\d][a-z\d-]{0,59}$/;

const TeamSource = z.object({
  version: z.literal(TEAM_FORMAT_VERSION),
  license: z.string(),
  attribution: z.string(),
  domains: z.array(KbDomain).min(1),
  /** Where the files are published, if anywhere. */
  base_url: z.string().nullable(),
  added_at: z.string(),
  files: z.array(z.object({ path: z.string(), text: z.string() })),
});
export type TeamSource = z.infer<typeof TeamSource>;

/** For each source, something that changes whenever its file does. */
export function teamStamps(folder: string): Map<string, string> {
  const stamps = new Map<string, string>();
  for (const file of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const name = file.replace(/\.json$/, "");
    const stats =
      name !== file && TEAM_SOURCE_NAME.test(name) && statSync(join(folder, file), { throwIfNoEntry: false });
    if (stats) stamps.set(name, `${stats.ino}:${stats.size}:${stats.mtimeMs}`);
  }
  return stamps;
}

export function loadTeamSource(folder: string, name: string): TeamSource {
  const stored: unknown = JSON.parse(decodeUnicode(readFileSync(teamFile(folder, name))));
  if (isNewer(stored)) throw unavailable(messages.newer_format(), { rule: "newer_format" });
  const { data, error } = TeamSource.safeParse(stored);
  if (!data) throw unavailable(describeIssues(error, stored));
  return data;
}

export async function saveTeamSource(folder: string, name: string, source: TeamSource): Promise<void> {
  const file = teamFile(folder, name);
  if (existsSync(file) && isNewer(tryParseJson(decodeUnicode(readFileSync(file))))) {
    throw unavailable(messages.newer_not_replaced({ file }), { rule: "newer_format" });
  }
  const partFile = `${file}.${process.pid}.part`;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    await writeFile(partFile, JSON.stringify(source, null, 1), { mode: 0o600, flush: true });
    await rename(partFile, file);
  } finally {
    await rm(partFile, { force: true });
  }
}

export async function removeTeamSource(folder: string, name: string): Promise<void> {
  const names = [...teamStamps(folder).keys()];
  if (!names.includes(name)) {
    throw notFound(messages.unknown_source({ name: excerpt(name, 60), added: names }));
  }
  await rm(teamFile(folder, name));
}

function isNewer(stored: unknown): boolean {
  return isRecord(stored) && Number(stored.version) > TEAM_FORMAT_VERSION;
}

export function teamFile(folder: string, name: string): string {
  return join(folder, `${name}.json`);
}
