import { existsSync, statSync } from "node:fs";
import { explanationOf } from "../../core/problem.ts";
import { openMirror, Sqlite } from "../../store/sqlite.ts";
import { Collection } from "./collection.ts";
import { COLLECTION_FORMAT } from "./collection-format.ts";
import type { Fault } from "./holdings.ts";
import type { KbPaths } from "./paths.ts";
import { CWE_SOURCE } from "./sources.ts";
import { teamStamps } from "./team/store.ts";

export interface Collections {
  /** Brings the index of the team's sources up to date with their files. */
  refresh(): Promise<void>;
  /** Runs `work` on one unchanging state of every collection that can be read. */
  consult<T>(work: (collections: readonly Collection[], faults: readonly Fault[]) => T): T;
  close(): void;
}

export function openCollections(paths: KbPaths): Collections {
  const open = new Map<Collection["kind"], { db: Sqlite; collection: Collection; inode: number }>();
  let indexedStamps = "";
  let teamFaults: Fault[] = [];

  /** Looked for at each call: a sync may have made the file, or made it anew, since the last. */
  function collectionAt(path: string, kind: Collection["kind"]): Collection[] {
    const inode = statSync(path, { throwIfNoEntry: false })?.ino;
    if (inode !== undefined && inode !== open.get(kind)?.inode) {
      open.get(kind)?.db.close();
      open.delete(kind);
      const db = kind === "built-in" ? new Sqlite(path) : openMirror(path, COLLECTION_FORMAT);
      open.set(kind, { db, collection: new Collection(db, kind), inode });
    }
    const collection = open.get(kind)?.collection;
    return collection ? [collection] : [];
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
      const collections = places.flatMap(({ path, kind, sources }) => {
        try {
          return collectionAt(path, kind).map((collection) => collection.hold());
        } catch (error) {
          faults.push(...sources().map((source) => ({ source, message: explanationOf(error) })));
          return [];
        }
      });
      try {
        return work(collections, faults);
      } finally {
        for (const collection of collections) collection.release();
      }
    },
    close() {
      for (const { db } of open.values()) db.close();
    },
  };
}
