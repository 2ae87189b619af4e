import { allWorded, type Message, worded } from "../core/message.ts";
import { hasAnswered } from "../core/source.ts";
import { mostUrgentFirst } from "../research/advisories/urgency.ts";
import { type Catalogue, catalogueOf, type Mirrors } from "./catalogue.ts";
import { fetchMissing } from "./fetch-missing.ts";
import { type Flaw, flawsOf } from "./flaws.ts";
import { isAdvisoryId, itemOf } from "./item.ts";
import { messages } from "./messages.ts";
import { eachPaced } from "./pace.ts";
import type { Triage, TriageItem, UnknownId } from "./schema.ts";
import type { NamedList } from "./tally.ts";

const MAX_NAMED = 5;

/** Looks up what an input named, and puts the most urgent first. Every id ends up ranked, unknown or set aside. */
export async function rank(list: NamedList, mirrors: Mirrors, signal: AbortSignal): Promise<Triage> {
  const catalogue = catalogueOf(mirrors);
  const entries = new Map<Flaw, TriageItem | UnknownId>();
  const flaws = await flawsOf(list.named, catalogue, signal);
  await eachPaced(flaws, signal, (flaw) => entries.set(flaw, itemOf(flaw, catalogue)));

  const missing = flaws.filter((flaw) => isNotMirrored(entries.get(flaw)));
  const { records, failure } = await fetchMissing(
    missing.map(({ id }) => id),
    mirrors.cves.lookup,
    signal,
  );
  for (const flaw of missing) {
    const [record, entry] = [records.get(flaw.id), entries.get(flaw)];
    if (record) entries.set(flaw, itemOf(flaw, catalogue, record));
    else if (record === null && entry) Object.assign(entry, worded("reason", messages.no_such_cve()));
  }

  const all = [...entries.values()];
  const data = ranked(all.filter((entry) => "fixes" in entry));
  const known = new Set(data.flatMap(({ id, aliases }) => [id, ...aliases]));
  const mentioned = list.mentioned.filter((id) => !known.has(id));
  const { nvd, epss, kev, osv } = catalogue.sources;
  const needsOsv = hasAnswered(osv) || list.named.some(({ id }) => isAdvisoryId(id));
  return {
    format: list.format,
    data,
    total: data.length,
    unknown: all.filter((entry) => "reason" in entry).sort((a, b) => (b.epss?.score ?? -1) - (a.epss?.score ?? -1)),
    set_aside: list.set_aside,
    mentioned,
    hostnames: list.hostnames,
    rows: list.rows,
    rows_without_id: list.rows_without_id,
    ...allWorded("notes", notesOn({ ...list, mentioned }, data, catalogue)),
    sources: [nvd, epss, kev, ...(needsOsv ? [osv] : []), ...(failure ? [failure] : [])],
  };
}

function isNotMirrored(entry: TriageItem | UnknownId | undefined): boolean {
  return entry !== undefined && "reason" in entry && entry.reason_coded?.code === messages.cve_not_mirrored().code;
}

/** By the comparison that orders an audit. */
function ranked(items: readonly TriageItem[]): TriageItem[] {
  return items
    .map((item) => ({ ...item, scores: item.cvss ? [item.cvss] : [], item }))
    .sort(mostUrgentFirst)
    .map(({ item }) => item);
}

function notesOn(
  { notes, rows, rows_without_id, set_aside, mentioned }: NamedList,
  data: readonly TriageItem[],
  { sources }: Catalogue,
): Message[] {
  const silent = [sources.kev, sources.epss].filter((source) => !hasAnswered(source));
  const statuses = [...new Set(set_aside.map(({ status }) => status))].slice(0, MAX_NAMED);
  const unrated = data
    .filter((item) => !(item.malicious || item.kev || item.epss || item.severity))
    .map(({ id }) => id);
  return [
    silent.length > 0 && messages.order_unsure({ names: silent.map(({ name }) => name.toUpperCase()) }),
    ...notes,
    unrated.length > 0 && messages.unrated({ count: unrated.length, ids: unrated.slice(0, MAX_NAMED) }),
    rows_without_id > 0 && messages.rows_without_id({ count: rows_without_id, rows }),
    set_aside.length > 0 && messages.set_aside({ count: new Set(set_aside.map(({ id }) => id)).size, statuses }),
    mentioned.length > 0 && messages.only_mentioned({ count: mentioned.length }),
  ].filter((note) => note !== false);
}
