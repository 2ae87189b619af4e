export interface Mention {
  /** In lower case. */
  id: string;
  start: number;
  end: number;
}

const ID = new RegExp(
  `(?<![a-z0-9])(?:${[
    "cve-\\d{4}-\\d{4,}",
    "ghsa(?:-[a-z0-9]{4}){3}",
    "(?:pysec|rustsec|go|mal|osv|gsd|hsec|psf)-\\d{4}-\\d+",
    "(?:dsa|dla|usn)-\\d{3,}(?:-\\d+)?",
    "(?:rhsa|alsa|rlsa)-\\d{4}:\\d+",
  ].join("|")})(?![a-z0-9])`,
  "g",
);

/** The CVE and advisory ids in text that is in lower case. */
export function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(ID)].map(({ 0: id, index }) => ({ id, start: index, end: index + id.length }));
}

/** As its issuer writes it. */
export function displayId(id: string): string {
  return id.startsWith("ghsa-") ? `GHSA${id.slice(4)}` : id.toUpperCase();
}
