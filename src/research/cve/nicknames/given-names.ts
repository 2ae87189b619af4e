import { wordsOf } from "./nickname.ts";

// Every repetition is bounded, so the time taken is linear in the text.
const QUOTED = String.raw`["“'‘](?<quoted>[^"“”\n]{3,40}?)[.,]?["”'’](?!\w)`;
const BARE = String.raw`(?<bare>[A-Z][\w-]{2,30}(?: [A-Z\d][\w-]{0,30}){0,2})`;
const NAME = `(?:(?:the|an?) )?(?:${QUOTED}|${BARE})`;
const KIND = "(?:[Vv]ulnerability|issue|flaw|bug|attack)";
/** "Foo, aka Bar, allows" names a product. A vulnerability's name ends the sentence, or says what it is. */
const ENDING = String.raw`(?: (?<kind>${KIND})\b|(?<=[.]["”'’])|(?=[.;](?:\s|$)|,? an? (?:different|related|similar) |$))`;

/** The ways in which a text gives a name to the vulnerability that it describes. */
const NAMINGS = [
  String.raw`[,.;] (?:aka|a\.k\.a\.?|[Aa]lso known as|known as),? ${NAME}${ENDING}`,
  `, (?=an? ["“])${NAME} (?<kind>${KIND})`,
  String.raw`\b${KIND},? \(?(?:(?:is|was|has been|also|commonly|publicly|widely) ){0,3}(?:aka|known as|referred to as|called|named) (?!an? )${NAME}(?:${ENDING}|(?=[,)])|(?<=,["”'’]))`,
  String.raw`\b(?:[Dd]ubbed|[Nn]icknamed|moniker of|under exploit chain) ${NAME}`,
  `part of ${NAME} exploit chain`,
].map((source) => new RegExp(source, "g"));

/** A quick test that rules out nearly every text: each of the namings above has one of these. */
export const NAMING_WORDS = /aka|a\.k\.a|known as|referred to|called|named|ubbed|moniker|exploit chain|, an? \\?["“]/;

/** What comes before a name that belongs to another vulnerability. */
const ABOUT_ANOTHER =
  /CVE-\d{4}-\d+\)?$|\b(?:than|unlike|(?:different|distinct|separate) from|(?:similar|related) to|variant of|fix for|same as)(?: (?:the|an?))?(?: [\w-]+){0,2},? ?["“']?$/i;
const LOOK_BEHIND_CHARS = 50;

export const MAX_NAME_WORDS = 3;

/** A name with one of these describes a weakness, as Microsoft's titles do, or is an id in a vendor's tracker. */
const DESCRIPTIVE_WORDS = new Set(
  `a an and by for from in of on or the to via with
  bug bugs cve flaw id ids issue issues problem security spr sprs vuln vulnerabilities vulnerability
  access assignment authentication buffer bypass code corruption crash cross csrf denial disclosure dos elevation entity
  eop error escalation evasion execution failure free hijacking injection invalid leak leakage malformed memory overflow
  overrun password privilege race rce redirect remote request scripting smuggling splitting spoofing sqli ssrf traversal
  underflow uxss xss xxe`.split(/\s+/),
);

/** As in ZDI-CAN-2759, CID-1a2b3c4d5e6f and Oracle's DB12. */
const TRACKER_ID = /\d{3}|^[A-Z]{2,5}\d\d$|^[A-Z]{2,5}-[\da-f]{6}/;

/** The nicknames that a description gives to its own vulnerability, as in `aka "Ghostcat"`. */
export function namesGivenIn(description: string): string[] {
  const names = new Set<string>();
  for (const naming of NAMINGS) {
    for (const { groups = {}, index } of description.matchAll(naming)) {
      const name = groups.quoted ?? groups.bare ?? "";
      if (looksLikeNickname(name, groups.kind) && !isAboutAnother(description, index)) names.add(name);
    }
  }
  return [...names];
}

/** Whether a description uses a name for another vulnerability, as in "a different issue than Heartbleed". */
export function refersTo(description: string, name: string): boolean {
  const index = description.indexOf(name);
  return index >= 0 && isAboutAnother(description, index);
}

/** False for words that no description could give as a name, so that they need not be looked up. */
export function couldBeGivenName(text: string): boolean {
  const words = wordsOf(text);
  if (words.length === 0 || words.length > MAX_NAME_WORDS) return false;
  return !words.some((word) => DESCRIPTIVE_WORDS.has(word)) && !TRACKER_ID.test(text);
}

function looksLikeNickname(name: string, kind = ""): boolean {
  if (!couldBeGivenName(name)) return false;
  if (wordsOf(name).length === 1) return true;
  // Lower-case words are an explanation, and `the "Recycle Bin Creation" vulnerability` is a title.
  return /^\p{Lu}/u.test(name) && !/ \p{Ll}/u.test(name.replace(/ attack$/, "")) && !/^vulnerability$/i.test(kind);
}

function isAboutAnother(description: string, index: number): boolean {
  return ABOUT_ANOTHER.test(description.slice(Math.max(0, index - LOOK_BEHIND_CHARS), index));
}
