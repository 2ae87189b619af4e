/** Rewrites what a service, a scanner or a program prints, so that only "name version" is left to read. */

import { ID_IN_TEXT } from "./ids.ts";
import { withWindowsRelease } from "./windows.ts";

type Rewrite = readonly [pattern: RegExp, replacement: string];

/** Each shows that the text was printed by a program, and removes what only frames the product. */
const FRAMES: readonly Rewrite[] = [
  // nmap, in its XML, greppable and normal forms.
  [/^.*?\bproduct="([^"]*)"(?:.*?\bversion="([^"]*)")?.*$/is, "$1 $2"],
  [/^.*?\b\d+\/open[\w|]*\/(?:tcp|udp)\/[^/]*\/[^/]*\/[^/]*\//is, ""],
  [/^.*?\b\d+\/(?:tcp|udp)\s+open\S*\s+\S+\s+(?:syn-ack(?: ttl \d+)?\s+)?/is, ""],
  [/^[|_\s]*(?:http-server-header|http-generator|banner): */i, ""],
  [/^(?=.*\bname=["']generator["']).*?\bcontent=["']([^"']*)["'].*$/is, "$1"],
  // Every browser poses as Mozilla 5.0, and as others after that. Its own number is cut down to a series.
  [/^.*?\bMozilla\/\d\.\d \(.*\bEdg\/(\d[\d.]*?)(?:\.0\.0\.0)?["']?$/is, "Microsoft Edge Chromium $1"],
  [
    /^.*?\bMozilla\/\d\.\d \(.*\) Chrome\/(\d[\d.]*?)(?:\.0\.0\.0)? (?:Mobile )?Safari\/[\d.]+["']?$/is,
    "Google Chrome $1",
  ],
  [/^.*?\bMozilla\/\d\.\d \(.*\b(Firefox|Thunderbird)\/(\d[\d.]*?)(?:\.0)?["']?$/is, "$1 $2"],
  [/^.*?\bMozilla\/\d\.\d \(.*\) Version\/([\d.]+) (?:Mobile\/\w+ )?Safari\/[\d.]+["']?$/is, "Apple Safari $1"],
  [/^.*?\bMozilla\/(\d\.\d) \(.*$/is, "Mozilla-compatible $1"],
  [/\bSSH-[12]\.\d+-/gi, ""],
  [/^HTTP\/\d(?:\.\d)? \d{3}[^\n]*?(?=\n|\S+:)/i, ""],
  [/^Welcome to the (\w+) monitor.*Server version:/is, "$1"],
  [/\bX-(Jenkins): */gi, "$1 "],
  [/\b(?:Server|X-Powered-By|X-Generator|Server version|nginx version): +/gi, "; "],
  // The greeting of a mail or file server, which starts with its own host's name.
  [/^(?:220|\+OK|\* OK)[ -]+(?:[\w-]+(?:\.[\w-]+)*\.[a-z][\w-]* +)?/i, ""],
  [/\bSendmail ([\d.]+)\/\S+/i, "Sendmail $1"],
  [/^Linux (?:version (\d\S*) \(|\S+ (\d+\.\d\S*) #).*$/s, "Linux $1$2"],
  [/^Cisco IOS.*?IOS[ -]?XE.*?Version ([^\s,]+).*$/is, "Cisco IOS XE $1"],
  [/^Cisco (IOS XE|IOS XR|IOS|NX-OS)\b.*?, Version ([^\s,[]+).*$/is, "Cisco $1 $2"],
  // MariaDB poses as MySQL 5.5.5, and the client of either gives its own number first.
  [/^.*?(?:5\.5\.5-)?(\d+\.\d+\.\d+)-MariaDB.*$/is, "MariaDB $1"],
  [/^.*?\bmysql\w* +Ver [\d.]+ Distrib ([^\s,]+).*$/is, "MySQL $1"],
  [/^go version go(\S+).*$/s, "Go $1"],
  [/\bversion "([^"]+)".*$/is, "$1"],
  [/(\d)\(\d\)-release\b/, "$1"],
];

/** What looks like a version and is none. */
const NOT_VERSIONS: readonly Rewrite[] = [
  [ID_IN_TEXT, " "],
  [/\bhttps?:\/\/[^\s)]+/gi, " "],
  [/\(?\bprotocol:? v?[\d.]+\)?/gi, " "],
  [/\[(?:::ffff:)?[\d.]+\]|\b(?:host|ip|on|en):? \d{1,3}(?:\.\d{1,3}){3}\b/gi, " "],
  [/(?:\b\w{3}, +)?\b\d{1,2} +(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d{4}/g, " "],
  [/\b\d\d:\d\d:\d\d\b(?: [+-]\d{4})?/g, " "],
];

/** Other ways of writing a name or a version. */
const SPELLINGS: readonly Rewrite[] = [
  [
    /\b(?:before|prior to|below|older than|earlier than|through|up to|antes de(?: la)?|anterior(?:es)? a(?: la)?)(?: versi[oó]n)? (?=v?\d+\.\d)/gi,
    "< ",
  ],
  [/\bNS ?(\d+\.\d+): Build/i, "$1 build"],
  [/(?<=^|\s)([a-z]\w*[a-z])(?=\d+\.\d)/gi, "$1 "],
  // Cisco's has a maintenance number in brackets, or else is written in capitals.
  [/(?<!cisco )\bios(?= v?[\d.]+\()/gi, "Cisco IOS"],
  [/(?<![Cc]isco |[Aa]pple )\b(?:iOS|[iI]os)(?= v?\d)/g, "Apple iOS"],
  [/(\d\.\d+),? build:? (\d+\.\d+)(?:\.nc)?/i, "$1-$2"],
  [/(?<=\d)[ ,]+build[ -]?\w+\b(?!\.\d)/gi, ""],
];

export function unwrap(typed: string): { text: string; isBanner: boolean } {
  const text = typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Pd}/gu, "-")
    .trim();
  const unframed = rewritten(text, FRAMES);
  return {
    text: rewritten(withWindowsRelease(unframed), [...NOT_VERSIONS, ...SPELLINGS]),
    isBanner: unframed !== text || /^[\w-]+\/v?\d+\.\d/.test(text),
  };
}

function rewritten(text: string, rewrites: readonly Rewrite[]): string {
  return rewrites.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
}
