import type { Source } from "../../core/source.ts";

/** Sources in the same state as one entry, dated by the oldest: fifteen alike would bury an answer. */
export function summariseSources(sources: readonly Source[]): Source[] {
  const groups = new Map<string, Source>();
  for (const source of sources) {
    const key = `${source.status} ${source.fetched_at?.slice(0, 10)} ${source.detail}`;
    const group = groups.get(key);
    const oldest = [group?.fetched_at, source.fetched_at].filter(Boolean).sort()[0] ?? null;
    groups.set(key, group ? { ...group, name: `${group.name}, ${source.name}`, fetched_at: oldest } : source);
  }
  return [...groups.values()];
}
