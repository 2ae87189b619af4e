import type { Coded } from "./message.ts";

/** What became of one file, archive or API window during a sync. */
export interface SyncStep {
  /** The source's name, as in an answer's `sources`: "nvd", "osv", ... */
  source: string;
  /** Which part of it: "2024", "PyPI", ... */
  item: string;
  status: "loaded" | "unchanged" | "downloaded" | "failed";
  records?: number;
  /** Broken records, which do not cost the rest. */
  skipped?: number;
  message?: string;
  message_coded?: Coded;
  /** Of a failure, as in a Problem. */
  rule?: string;
}

export type SyncEvent =
  | { type: "notice"; message: string; message_coded?: Coded }
  /** `done` and `total` are in any one unit; `total` is null where it is not known. */
  | { type: "progress"; label: string; label_coded?: Coded; done: number; total: number | null }
  | { type: "step"; step: SyncStep };

export interface SyncOptions {
  /** A folder or URL laid out as `downloadTo` writes it, in place of the sources. Whatever part is there is loaded. */
  from?: string;
  /** Save the sources' files here for a closed network, and leave the mirror as it is. */
  downloadTo?: string;
  signal: AbortSignal;
  /** One failed step does not end a sync: it is reported here, and the next is tried. */
  report(event: SyncEvent): void;
}
