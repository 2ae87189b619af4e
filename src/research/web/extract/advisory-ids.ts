const ADVISORY_ID = /\bCVE-\d{4}-\d{4,}|\bGHSA(?:-[a-z0-9]{4}){3}/gi;

/** The CVE and GHSA ids in a text, in upper case. */
export function idsIn(text: string): string[] {
  return text.match(ADVISORY_ID)?.map((id) => id.toUpperCase()) ?? [];
}
