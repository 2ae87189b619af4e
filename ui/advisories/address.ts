import { path } from "../api/http.ts";

/** Enough to tell an id from a product or a package. The server knows each database's exact form. */
const ID_FORMS = [
  /^GHSA(-[a-z\d]{4}){3}$/i,
  // In lower case these are likelier to be a package's name.
  /^(CGA|MINI|ECHO)(-[a-zA-Z\d]{4}){3}$/,
  /^(ALPINE|BELL|CURL|DEBIAN|EEF|UBUNTU)-CVE-\d{4}-\d{4,}$/i,
  /^(PYSEC|GO|RUSTSEC|MAL|OSV|GSD|HSEC|JLSEC|OSEC|RSEC|PSF|MGASA|OESA|DRUPAL-(CORE|CONTRIB))-\d{4}-\d+$/i,
  /^(DSA|DLA|DTSA|ELA|USN|LSN)-\d+(-\d+)?$/i,
  /^(RH[SBE]A|R[LX]SA|AL[SBE]A|SUSE-[SRFO]U|openSUSE-SU)-\d{4}[:-]A?\d+(-\d+)?$/i,
  /^((ASB|PUB)-A-\d+|BIT-[\w.-]+-\d{4}-\d{4,}|(PHSA|CLEANSTART)-\d{4}-[\w.-]+)$/i,
];
const MAX_TYPED_CHARS = 400;

/** The advisory's page, if all that was typed or pasted is one id, or an address that ends in one. */
export function advisoryAddress(typed: string): string | undefined {
  if (typed.length > MAX_TYPED_CHARS) return undefined;
  const id = typed
    .replace(/\p{Pd}/gu, "-")
    .replace(/^\W+|\W+$/g, "")
    .replace(/^https?:\/\/\S+\//i, "")
    // Debian's own mails write "DSA 5417-1".
    .replace(/^([a-z]+)\s+(?=\d+-)/i, "$1-");
  return ID_FORMS.some((form) => form.test(id)) ? path`/advisories/${id}` : undefined;
}
