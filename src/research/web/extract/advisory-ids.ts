/** The CVE and GHSA ids in a text, in upper case. */
export function idsIn(text: string): string[] {
  return text.toUpperCase().match(/\bCVE-\d{4}-\d{4,}|\bGHSA(?:-[A-Z0-9]{4}){3}/g) ?? [];
}
