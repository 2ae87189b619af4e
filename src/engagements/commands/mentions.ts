import { parse as parseDomain } from "tldts";
import { octetRanges } from "../addresses.ts";
import { addressTarget, parseTarget, type Target } from "../target.ts";

const MAX_OCTET_RANGES = 1024;

/** Not in the public suffix list, but common in internal networks and labs. */
const PRIVATE_SUFFIXES = /\.(test|example|invalid|localhost|local|localdomain|internal|intranet|lan|corp|home|htb)$/;
/** Top-level domains that end a file's name far more often than a host's. */
const FILE_SUFFIXES =
  /\.(py|sh|md|rs|pl|pm|ps|so|zip|mov|cc|tf|ml|mk|in|am|ac|java|pub|map|cab|run|new|save|prof|nmap)$/;

const URL_IN_TEXT = /\b[a-z][a-z\d+.-]{1,20}:\/\/[^\s"'`<>|;,()]+/gi;

/** The targets of a word that stands where a program expects one. Empty if it cannot be read. */
export function readAsTarget(word: string): Target[] {
  const target = parseTarget(word);
  if (target) return [target];
  const ranges = octetRanges(word, MAX_OCTET_RANGES);
  if (ranges) return ranges.map((range) => addressTarget(word, range));
  // Programs differ on whether a backslash ends the host, so both hosts count.
  const readings = word.includes("\\") ? [word.replaceAll("\\", "/"), word.replaceAll("\\", "%5C")] : [];
  return [...readings, ...(/\s/.test(word) && word.includes("://") ? [word.replace(/\s/g, "%20")] : [])].flatMap(
    (reading) => parseTarget(reading) ?? [],
  );
}

/** What looks like a target anywhere in some text: an option's value, a list, a line of code. */
export function mentionsIn(text: string): Target[] {
  const urls = (text.match(URL_IN_TEXT) ?? []).filter((url) => !/^file:/i.test(url)).flatMap(readAsTarget);
  const rest = text.replace(URL_IN_TEXT, " ");
  // In code, `user.name` and `response.data` end in top-level domains too. There a host is in quotes.
  const words = /\w\(/.test(rest) ? [...rest.matchAll(/["']([^"']+)["']/g)].map(([, quoted]) => quoted ?? "") : [rest];
  const pieces = words
    .flatMap((word) => word.split(/[\s"'=;()<>|&]+/))
    .flatMap((word) => {
      const bare = word
        .replace(/^(\/\/|\\\\|@|\/\w:)/, "")
        .replace(/^.*@/, "")
        .replace(/\\.*/, "");
      const whole = recognised(bare);
      return whole.length > 0 ? whole : bare.split(",").flatMap(inColonList);
    });
  return [...urls, ...pieces];
}

/** As in TCP:host:80, host:/path and 8080:host:80. */
function inColonList(word: string): Target[] {
  const whole = recognised(word);
  return whole.length > 0 ? whole : (word.match(/\[[^\]]+\]|[^:]+/g) ?? []).flatMap(recognised);
}

function recognised(word: string): Target[] {
  return readAsTarget(word).filter(({ hosts }) => {
    // A lone number is an address to the system, but on a command line it is a count or a port.
    if (hosts.kind === "addresses")
      return /^([\w*,-]+\.){3}|:.*:/.test(word) && !/^(0\.0\.0\.0|\[?::\]?)(:\d+)?$/.test(word);
    const { name } = hosts;
    if (name === "localhost" || PRIVATE_SUFFIXES.test(name)) return true;
    const isPackageName = /^(com|org|net|io)\./.test(name);
    return name.includes(".") && parseDomain(name).isIcann === true && !FILE_SUFFIXES.test(name) && !isPackageName;
  });
}
