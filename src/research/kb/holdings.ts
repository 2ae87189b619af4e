import { type Message, worded } from "../../core/message.ts";
import { absentSource, loadedSource, type Source } from "../../core/source.ts";
import type { Collection } from "./collection.ts";
import type { Credit } from "./document.ts";
import { messages } from "./messages.ts";
import type { KbDomain } from "./schema.ts";
import { KB_SOURCES } from "./sources.ts";

/** A source, loaded or not. */
export interface SourceInfo extends Credit {
  domains: KbDomain[];
  documents: number;
  state: Source;
}

/** A collection or a team's file that cannot be read. `source` is absent where it is the whole public mirror. */
export interface Fault {
  source?: string;
  message: Message;
}

export function describeHoldings(
  collections: readonly Collection[],
  faults: readonly Fault[],
  staleAfterMs: number,
): SourceInfo[] {
  const failures: Fault[] = [...collections.flatMap((collection) => collection.failures()), ...faults];
  const failureOf = (id: string): Message | undefined => failures.find(({ source }) => source === id)?.message;

  const loaded = collections.flatMap(({ kind, contents }) =>
    contents.holdings.map(({ fetchedAt, domains, ...holding }): SourceInfo => {
      const failure = failureOf(holding.id);
      const caveat = failure && messages.last_load_failed({ cause: failure });
      // Only what a sync refreshes can fall behind. Each such source is pinned to a commit, so its own age is no fault.
      const state: Source =
        kind === "public"
          ? loadedSource(holding.id, fetchedAt, staleAfterMs, { outOfDate: messages.out_of_date(), caveat })
          : { name: holding.id, status: "ok", fetched_at: fetchedAt, ...(caveat && worded("detail", caveat)) };
      return { ...holding, domains: [...domains], state };
    }),
  );
  const isAbsent = (id: string): boolean => !loaded.some((source) => source.id === id);

  const unloaded = KB_SOURCES.filter(({ id }) => isAbsent(id)).map((source): SourceInfo => {
    const { id, name, license, attribution, domains, alsoIn = {} } = source;
    const failure = failureOf(id) ?? faults.find((fault) => fault.source === undefined)?.message;
    const state = absentSource(id, failure ? "failed" : "missing", failure ?? messages.never_loaded());
    const all = [...domains, ...(Object.keys(alsoIn) as KbDomain[])];
    return { id, name, license, attribution, domains: all, documents: 0, state };
  });
  const unreadable = faults.flatMap(({ source: id, message }): SourceInfo[] => {
    if (id === undefined || !isAbsent(id)) return [];
    const state = absentSource(id, "failed", message);
    return [{ id, name: id, license: "", attribution: "", domains: [], documents: 0, state }];
  });
  return [...loaded, ...unloaded, ...unreadable];
}
