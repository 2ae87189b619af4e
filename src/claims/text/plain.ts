import { LineReader } from "../../core/markdown-lines.ts";
import { LINK } from "./links.ts";

/** Stands in plain text where an address begins. */
export const ADDRESS = "¤";

export const VECTOR = /\b(?:cvss:\d\.\d\/)?av:[a-z](?:\/[a-z]{1,3}:[a-z]{1,5}){3,40}/gi;
const LINKED = new RegExp(String.raw`\]\(${LINK.source}\)`, "gi");

const NOT_PROSE = [
  VECTOR,
  /<br ?\/?>/g,
  /\*(?! )|(?<=\S)\*|`|[[\]]|(?<![a-z0-9])_+|_+(?![a-z0-9])|(?<=[a-z]{2})_(?=[a-z]{3})/g,
];

/**
 * The answer in lower case, without accents or typographic hyphens, and with blanks in place of code blocks, addresses,
 * vectors and emphasis. Every character keeps its place, so that an offset here is an offset there.
 */
export function plainOf(answer: string): string {
  let plain = withoutCode(answer)
    .replaceAll(ADDRESS, " ")
    .replace(LINKED, (link) => `  ${ADDRESS}${blank(link.slice(3))}`)
    .replace(LINK, (link) => ADDRESS + blank(link.slice(1, -1)) + link.slice(-1).replace(/[^.,;:]/, " "))
    .replace(/[^\0-\x40\x5b-\x7f]/g, plainCharacter)
    .replaceAll("\r", " ");
  for (const pattern of NOT_PROSE) plain = plain.replace(pattern, blank);
  return plain;
}

/** Of code, only these and pins are read, because their versions are the advice that people paste. */
const INSTALL_COMMAND =
  /^\W{0,4}(?:npm|yarn|pnpm|pip3?|uv|poetry|go|cargo|gem|bundle|composer|dotnet) (?:install|i|add|get|update|require) |^[\w.-]+[=>]=\d/;

function withoutCode(answer: string): string {
  const reader = new LineReader();
  return answer.replace(/[^\n]+/g, (line) => {
    const { kind } = reader.next(line);
    return kind === "fence" || (kind === "code" && !INSTALL_COMMAND.test(line)) ? blank(line) : line;
  });
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function plainCharacter(character: string): string {
  if (/[\u2010-\u2012\u2212]/.test(character)) return "-";
  if (/\p{Zs}|\ufe0f/u.test(character)) return " ";
  if (/[≤≥≠]/.test(character)) return character;
  return character === "’" ? "'" : character.normalize("NFD").toLowerCase().charAt(0);
}
