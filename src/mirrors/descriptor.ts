import type * as z from "zod";
import type { Check, Probe } from "../core/check.ts";
import type { Message } from "../core/message.ts";
import type { Source } from "../core/source.ts";
import type { SyncOptions } from "../core/sync.ts";
import type { Network } from "../net/network.ts";
import type { MirrorName } from "./names.ts";

/** All that is particular to one mirror. `vigia sync`, the server's schedule, its status and `vigia doctor` run from it. */
export interface MirrorDescriptor<Opened extends OpenMirror = OpenMirror> {
  /** Names the failed check, should the mirror not open. */
  title: Message;
  /** The folders that it reads under `--from`, and writes under `--download-to`. */
  folders: readonly string[];
  /** Called once in a process. A room adds to the result whatever its tools read. */
  open(host: MirrorHost): Promise<Opened>;
}

export interface OpenMirror {
  /** The state of each of its sources, from which freshness follows. */
  sources(): Source[];
  checks(): Promise<Check[]>;
  sync(options: SyncOptions): Promise<void>;
  probes(): Promise<Probe[]>;
}

/** What an installation gives a mirror. */
export interface MirrorHost {
  settings: {
    home: string;
    offline: boolean;
    staleAfterMs: number;
    variable(name: string): string | undefined;
    section<T>(name: MirrorName | "sync", schema: z.ZodType<T>): T;
  };
  network: Network;
  /** The folder of the build, which has the built-in data. */
  assets: string;
  /** A path under VIGIA_HOME. */
  path(...segments: string[]): string;
  onClose(release: () => unknown): void;
}
