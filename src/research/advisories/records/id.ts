/** Ids as their databases write them. The prefixes are those of https://ossf.github.io/osv-schema/#id-modified-fields. */

interface Scheme {
  prefixes: string[];
  /** What follows the prefix and its hyphen. Every repeat is bounded, so a search of a long text stays linear. */
  rest: string;
  /** Puts the rest as the database writes it. Without it, the rest is in capitals. */
  written?(rest: string): string;
}

const YEAR_AND_NUMBER = String.raw`\d{4}-\d{1,10}`;
const CVE_NUMBER = String.raw`\d{4}-\d{4,19}`;
const lowerCase = (rest: string): string => rest.toLowerCase();
/** Web pages and file names have a hyphen in the place of an erratum's colon. */
const withColon = (rest: string): string => rest.replace(/^(\d{4})-/, "$1:");

/** These notices are numbered with a revision, as in DSA-5417-1, which people leave out. */
const REVISED = ["DSA", "DLA", "DTSA", "ELA", "USN", "LSN"];
const SUSE = ["SUSE-SU", "SUSE-RU", "SUSE-FU", "SUSE-OU", "openSUSE-SU"];

const SCHEMES: readonly Scheme[] = [
  { prefixes: ["GHSA", "CGA", "MINI"], rest: "[a-z0-9]{4}-[a-z0-9]{4}-[a-z0-9]{4}", written: lowerCase },
  { prefixes: ["ECHO"], rest: "[a-f0-9]{4}-[a-f0-9]{4}-[a-f0-9]{4}", written: lowerCase },
  {
    prefixes: ["CVE", "ALPINE-CVE", "BELL-CVE", "CURL-CVE", "DEBIAN-CVE", "EEF-CVE", "UBUNTU-CVE"],
    rest: CVE_NUMBER,
  },
  {
    prefixes: [
      ...["PYSEC", "GO", "RUSTSEC", "MAL", "OSV", "GSD", "HSEC", "JLSEC", "OSEC", "RSEC", "PSF", "MGASA", "OESA"],
      ...["DRUPAL-CORE", "DRUPAL-CONTRIB"],
    ],
    rest: YEAR_AND_NUMBER,
  },
  { prefixes: REVISED, rest: String.raw`\d{1,6}(?:-\d{1,3})?` },
  {
    prefixes: ["RHSA", "RHBA", "RHEA", "RLSA", "RXSA", "ALSA", "ALBA", "ALEA"],
    rest: String.raw`\d{4}[:-]A?\d{3,6}`,
    written: (rest) => withColon(rest).toUpperCase(),
  },
  { prefixes: SUSE, rest: String.raw`\d{4}[:-]\d{3,6}(?:-\d{1,3})?`, written: withColon },
  { prefixes: ["ASB-A", "PUB-A"], rest: String.raw`\d{6,12}` },
  { prefixes: ["BIT"], rest: `[a-z][a-z0-9_.-]{0,60}?-${CVE_NUMBER}`, written: lowerCase },
  { prefixes: ["PHSA"], rest: String.raw`\d{4}-\d\.\d-\d{1,6}` },
  { prefixes: ["CLEANSTART"], rest: String.raw`\d{4}-[a-z]{2}\d{5}` },
];

const BY_PREFIX = new Map(
  SCHEMES.flatMap((scheme) => scheme.prefixes.map((prefix) => [prefix.toUpperCase(), { prefix, scheme }] as const)),
);
const ANY_ID = SCHEMES.map(({ prefixes, rest }) => `(${prefixes.join("|")})-(${rest})`).join("|");
const IN_TEXT = new RegExp(`(?<![a-z0-9])(?:${ANY_ID})(?![a-z0-9])`, "gi");
const WITHOUT_REVISION = new RegExp(String.raw`^(?:(?:${REVISED.join("|")})-\d+|(?:${SUSE.join("|")})-\d+:\d+)$`);
/** Any that a word processor puts in. Each is one UTF-16 unit, so replacing them moves nothing. */
const DASHES = /[\u2010-\u2015\u2212\uFE58\uFE63\uFF0D]/g;
const MAX_TYPED_CHARS = 400;

export interface FoundId {
  id: string;
  /** Where it starts and ends in the text. */
  start: number;
  end: number;
}

/** Every id in a text, in order and with repeats. CVE ids are among them; DEBIAN-CVE-2024-6387 is one id and not two. */
export function findAdvisoryIds(text: string): FoundId[] {
  return Array.from(text.replace(DASHES, "-").matchAll(IN_TEXT), (match) => {
    const [typedPrefix = "", rest = ""] = match.slice(1).filter(Boolean);
    const { prefix, scheme } = BY_PREFIX.get(typedPrefix.toUpperCase()) ?? {};
    const id = `${prefix}-${scheme?.written?.(rest) ?? rest.toUpperCase()}`;
    return { id, start: match.index, end: match.index + match[0].length };
  });
}

/** The id as it is properly written, if the text is one id of a known database, or the address of a page about one. */
export function parseAdvisoryId(typed: string): string | undefined {
  if (typed.length > MAX_TYPED_CHARS) return undefined;
  const bare = typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");
  if (/^https?:\/\/\S+$/i.test(bare)) return findAdvisoryIds(bare.replace(/%3A/gi, ":")).at(-1)?.id;
  // Debian's own mails write "DSA 5417-1".
  const text = bare.replace(/^([a-z]+)\s+(?=\d)/i, "$1-");
  const [found] = findAdvisoryIds(text);
  return found?.start === 0 && found.end === text.length ? found.id : undefined;
}

/** Whether this is a notice's number alone, which stands for each of its revisions. */
export function lacksRevision(id: string): boolean {
  return WITHOUT_REVISION.test(id);
}

/** The CVE that an id is, or is named after, as DEBIAN-CVE-2024-6387 is. */
export function cveIn(id: string): string | undefined {
  return /\bCVE-\d{4}-\d{4,}$/.exec(id)?.[0];
}
