import type { Match, StackScan } from "./scan.ts";

/** What has been reported of one match. */
interface Known {
  verdict: Match["verdict"];
  /** The last that was reported, or the lowest since, so that a slow climb adds up to a jump. */
  epss: number;
  kev: boolean;
  fixed: string[];
}

/** What the runs so far have reported. This is stored: a change of its shape needs a migration. */
export interface Seen {
  matches: Record<string, Known>;
  /** What was passed over, and the notes: each is reported once. */
  remarks: string[];
}

export type ChangeKind = "new" | "kev" | "epss" | "fix";

export interface Change extends Match {
  kinds: ChangeKind[];
  /** With "epss". */
  previous_epss?: number;
}

export const NOTHING_SEEN: Seen = { matches: {}, remarks: [] };

/** Scores have five decimals, and 0.3 - 0.2 must count as 0.1. */
const ROUNDING = 1e-9;

/** What is worth reporting, the most urgent first, and what will have been seen once it is. */
export function compareWithSeen(
  seen: Seen,
  scan: StackScan,
  epssJump: number,
): Pick<StackScan, "skipped" | "notes"> & { changes: Change[]; seen: Seen } {
  // After a failure, a match that is absent may only have gone unchecked, and would come back as new.
  const next: Seen = scan.failures.length > 0 ? structuredClone(seen) : structuredClone(NOTHING_SEEN);
  const changes = new Map<string, Change>();
  for (const match of scan.matches) {
    const keys = [match.id, ...match.aliases].map((id) => `${match.subject}\n${id}`);
    const known = keys.map((key) => seen.matches[key]).find(Boolean);
    const kinds = kindsOf(match, known, epssJump);
    const epss = match.epss?.score ?? known?.epss ?? 0;
    const now: Known = {
      verdict: match.verdict,
      epss: known && !kinds.includes("epss") && !kinds.includes("new") ? Math.min(known.epss, epss) : epss,
      kev: match.kev !== null || (known?.kev ?? false),
      fixed: [...new Set([...(known?.fixed ?? []), ...match.fixed])],
    };
    for (const key of keys) next.matches[key] = now;
    if (kinds.length > 0)
      changes.set(keys.join(), { kinds, ...match, previous_epss: kinds.includes("epss") ? known?.epss : undefined });
  }
  const reported = new Set(seen.remarks);
  const remarks = new Set(next.remarks);
  const isUnreported = (subject: string, text: string): boolean => {
    const key = `${subject}\n${text}`;
    const isNew = !reported.has(key) && !remarks.has(key);
    remarks.add(key);
    return isNew;
  };
  const skipped = scan.skipped.filter(({ subject, reason }) => isUnreported(subject, reason));
  const notes = scan.notes.filter(({ subject, note }) => isUnreported(subject, note));
  return { changes: [...changes.values()].sort(byUrgency), skipped, notes, seen: { ...next, remarks: [...remarks] } };
}

function kindsOf(match: Match, known: Known | undefined, epssJump: number): ChangeKind[] {
  if (!known || (known.verdict === "unknown" && match.verdict === "affected")) return ["new"];
  const kinds: ChangeKind[] = [];
  if (match.kev && !known.kev) kinds.push("kev");
  if (match.epss && match.epss.score - known.epss >= epssJump - ROUNDING) kinds.push("epss");
  if (match.fixed.some((version) => !known.fixed.includes(version))) kinds.push("fix");
  return kinds;
}

function byUrgency(a: Match, b: Match): number {
  return (
    Number(b.kev !== null) - Number(a.kev !== null) ||
    (b.epss?.score ?? 0) - (a.epss?.score ?? 0) ||
    (b.cvss ?? 0) - (a.cvss ?? 0)
  );
}
