import { isIP } from "node:net";

/** Telling a host from the other words of a sentence. A miss costs an asset, and a wrong guess invents one. */

const MAX_HOST_CHARS = 253;
const LABELS = /^[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+$/i;
const PRIVATE_SUFFIX = /\.(?:local|localdomain|lan|corp|internal|intranet|intra|home|test|example|prod)$/i;
const PUBLIC_SUFFIX = /\.(?:com|net|org|edu|gov|mil|int|cloud|dev|app|(?!js|ts|py|rb|sh|md|gz|so|rs|go)[a-z]{2})$/i;
/** Java's packages, and the sites that people cite. */
const NOT_AN_ASSET =
  /^(?:www|org|com|net|io|java|javax)\.|(?:nist|cisa)\.gov$|(?:mitre|apache|debian)\.org$|(?:microsoft|redhat|github|google|cisco)\.com$/i;
/** As web01 and db-prod-02 are, and Dec-01 is not. */
const NUMBERED_NAME = /^(?!(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-?0)[a-z]{2,}(?:-[a-z]+)*-?0\d{1,2}$/i;
/** As srv12 and prod-web-1 are, and Db2 and log4j2 are not. */
const NAMED_FOR_ROLE =
  /^(?!db2$|web3$)(?:[a-z]+-){0,3}(?:web|app|api|db|srv|server|host|dc|mail|mx|ns|vpn|gw|fw|lb|proxy|prod)(?:-[a-z]+){0,3}-?\d{1,3}$/i;

const BEFORE_VERSION =
  /^(?:versions?|versión|v|release|build|firmware|before|through|below|until|fixed|patched|[<>=]+)$/i;
const BEFORE_HOST = /^(?:on|at|hosts?|servers?|ip|en|servidor)$/i;
const LIST_LABEL =
  /^[\s>*•-]*(?:(?:affected|impacted|vulnerable) )?(?:host(?:name)?|server|asset|system|machine|device|ip|equipo|servidor|activo)(?:e?s|\(s\))?(?: (?:affected|afectad[oa]s?))?\**:\**/i;
const LIST_BELOW = /^(.{2,40}:\*{0,2}) {0,5}\n?((?:\n[ \t]{0,8}[-*•] [\w.:-]{1,253} {0,5}$){1,1000})/gm;

export interface FoundHost {
  host: string;
  start: number;
}

export function isHost(word: string): boolean {
  if (word.length > MAX_HOST_CHARS) return false;
  if (isIP(word) !== 0) return /\d/.test(word);
  if (NUMBERED_NAME.test(word) || NAMED_FOR_ROLE.test(word)) return true;
  if (!LABELS.test(word) || NOT_AN_ASSET.test(word)) return false;
  return PRIVATE_SUFFIX.test(word) || (PUBLIC_SUFFIX.test(word) && word.split(".").length > 2);
}

/** "Hosts:" with a bulleted list of single words below it becomes one line. */
export function withListsInline(text: string): string {
  return text.replace(LIST_BELOW, (whole, label: string, list: string) =>
    opensWithLabel(label) ? `${label} ${list.replace(/\n[ \t]*[-*•] /g, ", ").slice(2)}` : whole,
  );
}

export function opensWithLabel(text: string): boolean {
  return LIST_LABEL.test(text.slice(0, MAX_HOST_CHARS));
}

/** Nothing within a URL, a path or a mail address counts. After a label such as "Hosts:", any single word does. */
export function hostsIn(line: string): FoundHost[] {
  const label = LIST_LABEL.exec(line)?.[0] ?? "";
  const found: FoundHost[] = [];
  const before = ["", ""];
  for (const { 0: token, index } of line.slice(label.length).matchAll(/[^\s,;|()[\]{}<>"'`*]+/g)) {
    if (token.length > MAX_HOST_CHARS) continue;
    const start = label.length + index;
    const word = token.replace(/(?<!:)[.:!?]$/, "").replace(/^([^:]+):\d{1,5}(?:\/(?:tcp|udp))?$/, "$1");
    const isListed = label !== "" && /^[a-z][\w.-]*$/i.test(word) && standsAlone(line, start, token.length);
    if (isListed || (isHost(word) && (label !== "" || !isVersion(word, before)))) found.push({ host: word, start });
    before.splice(0, 2, before[1] ?? "", word);
  }
  return found;
}

function standsAlone(line: string, start: number, length: number): boolean {
  const opens = /(?:[:,;*]|\band|\by) *$/.test(line.slice(Math.max(0, start - 8), start));
  const closes = /^ *(?:$|[,;(]|and\b|y\b)/.test(line.slice(start + length, start + length + 8));
  return opens && closes && !/^(?:all|none|unknown|tbd|todos|cve-.*)\.?$/i.test(line.slice(start, start + length));
}

/** Oracle's 12.2.1.4 and F5's 16.1.2.2 are well-formed addresses. Few versions start as high as most networks do. */
function isVersion(word: string, [second = "", last = ""]: readonly string[]): boolean {
  if (isIP(word) !== 4 || BEFORE_HOST.test(last)) return false;
  if (BEFORE_VERSION.test(last) || /^(?:fixed|patched|upgraded?|updated?|prior|up)$/i.test(second)) return true;
  const first = Number.parseInt(word, 10);
  return word.endsWith(".0") || (first !== 10 && first <= 30);
}
