/** What could be a version. Whether it is one depends on the name beside it. */
export interface WrittenVersion {
  version: string;
  start: number;
  end: number;
  /** With a dot it is rarely anything else, while "2015" or "404" often is. */
  isDotted: boolean;
  /** A scanner that is unsure writes "9.6.0 or later" or "8.3.0 - 8.3.7", and an advisory "< 1.2.3". */
  isRange: boolean;
  edition?: string;
}

const NUMBER = /(?:\d+:)?r?\d[\da-z]*(?:[.\-_+~][\da-z*]+|\(\d[\da-z.]*\)[\da-z]*)*/;
const UPDATE = / (?:u|update|sp|cu|p|patch|rc|beta|alpha|r|h|hf|fp) ?\d+(?:\.\d+)*[a-z]?\b/;
const RANGE =
  /\+(?!\w)| (?:or (?:later|newer|earlier|older)|and (?:later|earlier|below|above)|(?:-|to|through) v?\d[\w.]*)/;
const COMPARISON = /(?:(?<![-=])>|[<≤≥^~])=? ?$/;
const VERSION = new RegExp(
  `(?<![\\p{L}\\p{N}.])(?:v\\.?)?(${NUMBER.source}(?:${UPDATE.source}){0,2})(${RANGE.source})?`,
  "giu",
);

/** What a file's name, an image's tag or a build adds after the version. */
const PACKAGING = [
  /(?:\.(?:jar|war|tar|gz|tgz|bz2|xz|zip|min|js|rpm|deb|apk|exe|msi|dmg|whl|gem|iso|src))+$/i,
  /[._-](?:linux|win(?:dows|32|64)?|darwin|x86|x64|amd64|arm64|aarch64|i[36]86|noarch|all|bin|py[23])(?![a-z]).*$/i,
  /-(?:alpine|debian$|ubuntu$|slim|buster|bullseye|bookworm|trixie|jammy|noble|fpm|apache|fips|freebsd|log|community|standard|jdk|jre).*$/i,
  /\.v20\d{6}$/,
];

const MAX_VERSIONS = 8;

export function versionsIn(text: string): WrittenVersion[] {
  return Array.from(text.matchAll(VERSION), ({ index, 0: whole, 1: written = "", 2: range }) => {
    const bare = PACKAGING.reduce((rest, pattern) => rest.replace(pattern, ""), written);
    const [, version = bare, edition] = /^(.*)-(ee|ce)(?:\.\d+)?$/i.exec(bare) ?? [];
    const end = index + whole.length;
    const isRange = !!range || COMPARISON.test(text.slice(0, index));
    return { version, start: index, end, isDotted: /\d\.[\dx*]/i.test(version), isRange, edition };
  }).slice(0, MAX_VERSIONS);
}
