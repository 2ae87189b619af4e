import { distance } from "fastest-levenshtein";

/** The candidates that `typed` may be a slip for, closest first. */
export function nearest(typed: string, candidates: Iterable<string>, limit = 3): string[] {
  const word = typed.toLowerCase();
  const allowed = word.length <= 4 ? 1 : word.length <= 10 ? 2 : 3;
  const close: { candidate: string; edits: number }[] = [];
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > allowed) continue;
    const other = candidate.toLowerCase();
    const edits = isOneSwap(word, other) ? 1 : distance(word, other);
    if (edits <= allowed) close.push({ candidate, edits });
  }
  return close
    .sort((a, b) => a.edits - b.edits)
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}

/** Swapping two neighbours is one slip of the fingers, though two edits. */
function isOneSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at < a.length - 1 && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
