import { existsSync, statSync } from "node:fs";
import { messageOf } from "../../core/problem.ts";
import { openMirror, Sqlite } from "../../store/sqlite.ts";
import type { Fault } from "./holdings.ts";
import { Shelf } from "./shelf.ts";
import { SHELF_FORMAT } from "./shelf-format.ts";
import { CWE_SOURCE } from "./sources.ts";
import { teamStamps } from "./team/store.ts";

export interface KbPaths {
  builtIn: string;
  mirror: string;
  /** Users' data: one file for each source that a team added. */
  teamFolder: string;
  /** Made from `teamFolder`, and made again whenever it is behind. */
  teamIndex: string;
}

export interface Shelves {
  /** Brings the index of the team's sources up to date with their files. */
  refresh(): Promise<void>;
  /** Runs `work` on one unchanging state of every shelf that can be read. */
  consult<T>(work: (shelves: readonly Shelf[], faults: readonly Fault[]) => T): T;
  close(): void;
}

export function openShelves(paths: KbPaths): Shelves {
  const open = new Map<Shelf["kind"], { db: Sqlite; shelf: Shelf; inode: number }>();
  let indexedStamps = "";
  let teamFaults: Fault[] = [];

  /** Looked for at each call: a sync may have made the file, or made it anew, since the last. */
  function shelfAt(path: string, kind: Shelf["kind"]): Shelf[] {
    const inode = statSync(path, { throwIfNoEntry: false })?.ino;
    if (inode !== undefined && inode !== open.get(kind)?.inode) {
      open.get(kind)?.db.close();
      open.delete(kind);
      const db = kind === "built-in" ? new Sqlite(path) : openMirror(path, SHELF_FORMAT);
      open.set(kind, { db, shelf: new Shelf(db, kind), inode });
    }
    const shelf = open.get(kind)?.shelf;
    return shelf ? [shelf] : [];
  }

  return {
    async refresh() {
      const stamps = teamStamps(paths.teamFolder);
      const current = JSON.stringify([...stamps]);
      if (current === indexedStamps || (stamps.size === 0 && !existsSync(paths.teamIndex))) return;
      teamFaults = (await import("./team/indexing.ts")).indexTeam(paths, stamps);
      if (teamFaults.length === 0) indexedStamps = current;
    },
    consult(work) {
      const faults = [...teamFaults];
      const places = [
        { path: paths.mirror, kind: "public", sources: () => [undefined] },
        { path: paths.builtIn, kind: "built-in", sources: () => [CWE_SOURCE.id] },
        { path: paths.teamIndex, kind: "team", sources: () => [...teamStamps(paths.teamFolder).keys()] },
      ] as const;
      const shelves = places.flatMap(({ path, kind, sources }) => {
        try {
          return shelfAt(path, kind).map((shelf) => shelf.hold());
        } catch (error) {
          faults.push(...sources().map((source) => ({ source, message: messageOf(error) })));
          return [];
        }
      });
      try {
        return work(shelves, faults);
      } finally {
        for (const shelf of shelves) shelf.release();
      }
    },
    close() {
      for (const { db } of open.values()) db.close();
    },
  };
}
