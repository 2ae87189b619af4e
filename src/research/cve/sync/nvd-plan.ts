import { worded } from "../../../core/message.ts";
import { feedYears } from "../mirror/state.ts";
import { Unreadable } from "../unreadable.ts";
import { runStep, type SyncJob } from "./job.ts";
import { messages } from "./messages.ts";

/** One of NVD's feed files, with what its `.meta` says, if it has one. */
export interface NvdFile {
  /** A year, "modified" or "recent". */
  name: string;
  fileName: string;
  meta: NvdMeta | undefined;
}

export interface NvdMeta {
  text: string;
  modified: string;
  size: number;
  gzipSize: number;
  /** Of the JSON, not of the gzip around it. Lower case. */
  sha256: string;
}

export interface NvdPlan {
  /** In the order of loading: the last days' changes, then the years from the newest back. */
  files: NvdFile[];
  /** False if some file's state could not be read. */
  isWhole: boolean;
}

const FILE_NAME = /^nvdcve-2\.0-(\d{4}|modified|recent)\.json(\.gz)?$/;

export const metaName = (name: string): string => `nvdcve-2.0-${name}.meta`;

export async function planNvdFiles(job: SyncJob): Promise<NvdPlan> {
  const listed = await job.feeds.nvd.list();
  const inFolder = new Map(listed?.map((fileName) => [FILE_NAME.exec(fileName)?.[1] ?? "", fileName]));
  inFolder.delete("");
  const years = listed
    ? [...inFolder.keys()]
        .filter((name) => /^\d/.test(name))
        .sort()
        .reverse()
    : feedYears();
  // What `recent` holds is in `modified` too, so it is only worth reading from a copy, where their dates may differ.
  const names = ["modified", ...(job.from === undefined ? [] : ["recent"]), ...years];

  const plan: NvdPlan = { files: [], isWhole: true };
  for (const name of listed ? names.filter((candidate) => inFolder.has(candidate)) : names) {
    let isReachable = true;
    const isRead = await runStep(job, "nvd", name, async () => {
      isReachable = false;
      const text = await job.feeds.nvd.text(metaName(name), job.signal);
      isReachable = true;
      const meta = text === null ? undefined : parseMeta(text);
      if (meta || listed) plan.files.push({ name, fileName: inFolder.get(name) ?? `nvdcve-2.0-${name}.json.gz`, meta });
      // A new year's file appears some hours into January.
      else if (job.from === undefined && name !== years[0])
        return { status: "failed", ...worded("message", messages.meta_absent({ file: metaName(name) })) };
      return undefined;
    });
    plan.isWhole &&= isRead;
    // Where not even the first file answers, asking for the others would only repeat the waits.
    if (!isReachable && plan.files.length === 0) break;
  }
  return plan;
}

export function parseMeta(text: string): NvdMeta {
  const field = (name: string): string => new RegExp(`^${name}:(.*)$`, "m").exec(text)?.[1]?.trim() ?? "";
  const modified = new Date(field("lastModifiedDate"));
  if (!/^[0-9a-f]{64}$/i.test(field("sha256")) || Number.isNaN(modified.getTime())) {
    throw new Unreadable(messages.meta_incomplete());
  }
  return {
    text,
    modified: modified.toISOString(),
    size: Number(field("size")) || 0,
    gzipSize: Number(field("gzSize")) || 0,
    sha256: field("sha256").toLowerCase(),
  };
}
