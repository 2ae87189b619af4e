/** These match text in lower case. */

const whole = (...forms: string[]): RegExp => new RegExp(`(?<![a-z0-9])(?:${forms.join("|")})(?![a-z0-9])`, "g");

export const FLAW_ID = whole(
  "cve-\\d{4}-\\d{4,}",
  "ghsa(?:-[a-z0-9]{4}){3}",
  "(?:pysec|rustsec|go|mal|osv|gsd|hsec|psf)-\\d{4}-\\d+",
  // Dell's advisories are DSA too, with a year and a number.
  "(?:dsa|dla|usn)-\\d{3,}(?:-\\d\\d?)?(?!-\\d)",
  "(?:rhsa|alsa|rlsa)-\\d{4}:\\d+",
);

/** An entry of CWE, CAPEC or ATT&CK. */
export const CATALOGUE_ID = whole(
  "(?:cwe|capec)-\\d{1,5}",
  "t[01]\\d{3}(?:\\.\\d{3})?",
  "(?:ta|[gsc])0\\d{3}|[mgs]1\\d{3}|de?[st]0\\d{3}",
);

/** As its issuer writes it. */
export function displayId(id: string): string {
  return id.startsWith("ghsa-") ? `GHSA${id.slice(4)}` : id.toUpperCase();
}
