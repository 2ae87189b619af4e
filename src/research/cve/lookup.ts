import { Failure, notFound, unavailable } from "../../core/problem.ts";
import type { RegistryPackages } from "../../core/registry-packages.ts";
import { absentSource, hasAnswered, loadedSource, type Source } from "../../core/source.ts";
import { keyOf } from "./id.ts";
import { factsFromKev } from "./kev-only.ts";
import type { Dated, LiveSources } from "./live/live.ts";
import { messages } from "./messages.ts";
import { QUIET_MS } from "./mirror/feeds.ts";
import type { MirrorReader } from "./mirror/reader.ts";
import { withSoundFixes } from "./record/fixes.ts";
import type { Cve, CveFacts } from "./schema.ts";

export interface CveParts {
  mirror: MirrorReader;
  live(): Promise<LiveSources>;
  cweNames(): Record<string, string>;
  staleAfterMs: number;
  /** The packages that a product may also be published as. */
  registries?(): Promise<RegistryPackages | undefined>;
}

/** A part of an answer, and the state of the source that it came from. */
type Sourced<T> = readonly [value: T, source: Source];

/** Each part comes from the mirror if that has it, and from the source itself if not. */
export async function lookup(parts: CveParts, id: string, signal: AbortSignal): Promise<Cve> {
  const key = keyOf(id);
  const { record: find, exploitation, sources } = parts.mirror.view();
  const mirrored = find(key);
  const known = mirrored ?? exploitation(key);
  const [[record, recordSource], [epss, epssSource], [kev, kevSource]] = await Promise.all([
    mirrored && !mirrored.isKevOnly ? ([mirrored.facts, sources.nvd] as const) : liveRecord(parts, id, signal),
    hasAnswered(sources.epss)
      ? ([known.epss, sources.epss] as const)
      : liveSide(parts, "epss", sources.epss, signal, (live) => live.epss(id, signal)),
    hasAnswered(sources.kev)
      ? ([known.kev, sources.kev] as const)
      : liveSide(parts, "kev", sources.kev, signal, (live) => live.kev(id, signal)),
  ]);
  const facts = record instanceof Failure ? kev && factsFromKev(id, kev) : record;
  if (!facts) throw record;
  return {
    ...facts,
    cwes: facts.cwes.map((cwe) => ({ id: cwe, name: parts.cweNames()[cwe] ?? "Category or view of CWE" })),
    affected: withSoundFixes(facts.affected),
    epss,
    kev,
    sources: [recordSource, epssSource, kevSource],
  };
}

/** Where there is no record, gives what to throw unless KEV lists the id, and the state that NVD has if it does. */
async function liveRecord(parts: CveParts, id: string, signal: AbortSignal): Promise<Sourced<CveFacts | Failure>> {
  const live = await parts.live();
  try {
    const { value, fetchedAt } = await live.record(id, signal);
    if (value) return [value.facts, loadedSource(value.source, fetchedAt, parts.staleAfterMs)];
    const absence = { id, as_of: fetchedAt };
    return [notFound(messages.no_record(absence)), absentSource("nvd", "missing", messages.kev_ahead_of_nvd(absence))];
  } catch (error) {
    if (signal.aborted || !(error instanceof Failure)) throw error;
    const { rule, explanation } = error;
    const unknown = messages.record_unknown({ id, cause: explanation });
    return [
      unavailable(unknown, { rule, cause: error }),
      absentSource("nvd", rule === "offline" ? "missing" : "failed", unknown),
    ];
  }
}

/** EPSS or KEV from its source. The record is still worth having without it, so a failure only marks the source. */
async function liveSide<T>(
  parts: CveParts,
  name: "epss" | "kev",
  unloaded: Source,
  signal: AbortSignal,
  ask: (live: LiveSources) => Promise<Dated<T | null>>,
): Promise<Sourced<T | null>> {
  try {
    const { value, fetchedAt, asOf } = await ask(await parts.live());
    return [value, loadedSource(name, fetchedAt, parts.staleAfterMs, { data: { asOf, quietMs: QUIET_MS[name] } })];
  } catch (error) {
    if (signal.aborted || !(error instanceof Failure)) throw error;
    return [null, error.rule === "offline" ? unloaded : absentSource(name, "failed", error.explanation)];
  }
}
