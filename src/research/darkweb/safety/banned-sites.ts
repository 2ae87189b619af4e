import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod";
import { DAY_MS, MIB } from "../../../core/limits.ts";
import { type Message, worded } from "../../../core/message.ts";
import { explanationOf, unavailable } from "../../../core/problem.ts";
import { absentSource, loadedSource, type Source } from "../../../core/source.ts";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { messages } from "../messages.ts";
import { COMPRESSED } from "../onion-index.ts";

/** Ahmia's list of sites with abuse material, as hashes. It is applied to the entries of every index. */
export interface BannedSites {
  /** The list as it stands, renewed first if it is a day old and there is a way to `download` it. Never rejects. */
  current(download?: () => Promise<string[]>): Promise<BannedList>;
}

export interface BannedList {
  has(url: URL): boolean;
  source: Source;
}

const SOURCE_NAME = "ahmia-banned-list";
const MAX_LIST_BYTES = 32 * MIB;

const Saved = z.object({ version: z.literal(1), fetched_at: z.iso.datetime(), hashes: z.array(z.string()) });

interface Copy {
  fetchedAt: string;
  hashes: Set<string>;
}

export function bannedSites(file: string, staleAfterMs: number): BannedSites {
  let copy: Copy | undefined;
  const isDue = (): boolean => !copy || Date.now() - Date.parse(copy.fetchedAt) > DAY_MS;

  return {
    async current(download) {
      // Another process may have renewed it.
      if (isDue()) copy = (await load(file)) ?? copy;
      let trouble: Message | undefined;
      try {
        if (isDue() && download) {
          copy = { hashes: new Set(await download()), fetchedAt: new Date().toISOString() };
          await save(file, copy);
        }
      } catch (error) {
        trouble = explanationOf(error);
      }
      if (!copy) {
        const source = trouble
          ? absentSource(SOURCE_NAME, "failed", messages.banned_list_failed({ cause: trouble }))
          : absentSource(SOURCE_NAME, "missing", messages.banned_list_missing());
        return { has: () => false, source };
      }
      const { hashes, fetchedAt } = copy;
      return {
        has: (url) => hashesOf(url).some((hash) => hashes.has(hash)),
        source: { ...loadedSource(SOURCE_NAME, fetchedAt, staleAfterMs), ...(trouble && worded("detail", trouble)) },
      };
    },
  };
}

export async function downloadBannedList(ahmia: Upstream, signal: AbortSignal): Promise<string[]> {
  const reply = await ahmia.request("/blacklist/banned/", { signal, headers: COMPRESSED });
  if (reply.status !== 200) throw statusFailure("Ahmia", reply);
  const hashes = (await reply.text(MAX_LIST_BYTES)).trim().toLowerCase().split(/\s+/);
  if (!hashes.every((hash) => /^[0-9a-f]{32}$/.test(hash))) throw unavailable(messages.banned_list_invalid());
  return hashes;
}

/** Ahmia hashes the last two labels, and other users of its list the whole host name. */
function hashesOf({ hostname }: URL): string[] {
  const hosts = [hostname, hostname.split(".").slice(-2).join(".")];
  return hosts.map((host) => createHash("md5").update(host).digest("hex"));
}

/** A copy that cannot be read is as good as none: the next download replaces it. */
async function load(file: string): Promise<Copy | undefined> {
  try {
    const saved = Saved.parse(JSON.parse(await readFile(file, "utf8")));
    return { fetchedAt: saved.fetched_at, hashes: new Set(saved.hashes) };
  } catch {
    return undefined;
  }
}

async function save(file: string, { fetchedAt, hashes }: Copy): Promise<void> {
  const saved: z.infer<typeof Saved> = { version: 1, fetched_at: fetchedAt, hashes: [...hashes] };
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, JSON.stringify(saved));
  await rename(draft, file);
}
