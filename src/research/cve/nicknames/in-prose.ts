import { listedSpellings } from "./listed.ts";
import { type Nickname, spellingKey, wordsOf } from "./nickname.ts";

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
/** One space, hyphen or the like, and another word. A name never runs across a line, a comma or a sentence's end. */
const NEXT_WORD = new RegExp(String.raw`(?:[\p{Zs}\p{Pd}_/()'’]|\.(?=\d))(${WORD.source})`, "uy");

let keyStarts: Set<string> | undefined;

/** The unmistakable names of the data file that a text mentions, each once, in the order of the text. */
export function nicknamesIn(text: string): Nickname[] {
  return [...new Map(findNicknames(text).map(({ nickname }) => [nickname.name, nickname])).values()];
}

/** Each mention of such a name, and where it starts. */
export function findNicknames(text: string): { nickname: Nickname; start: number }[] {
  const found: { nickname: Nickname; start: number }[] = [];
  let readUpTo = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const longest = index < readUpTo ? undefined : longestNameAt(text, word, index);
    if (!longest) continue;
    if (!longest.nickname.isOrdinaryWord) found.push({ nickname: longest.nickname, start: index });
    readUpTo = longest.end;
  }
  return found;
}

function longestNameAt(text: string, first: string, start: number): { nickname: Nickname; end: number } | undefined {
  let longest: { nickname: Nickname; end: number } | undefined;
  const words = [first];
  let end = start + first.length;
  for (let key = spellingKey(first); startsSomeKey(key); ) {
    const listed = listedSpellings().get(key);
    if (listed && isWrittenAsName(words, listed.spelling)) longest = { nickname: listed.nickname, end };
    NEXT_WORD.lastIndex = end;
    const next = NEXT_WORD.exec(text)?.[1];
    if (next === undefined) break;
    end = NEXT_WORD.lastIndex;
    words.push(next);
    // A word that folds to nothing must end the run too, or a text of them would be read again from each.
    key += spellingKey(next) || " ";
  }
  return longest;
}

function startsSomeKey(start: string): boolean {
  keyStarts ??= new Set([...listedSpellings().keys()].flatMap((key) => [...key].map((_, at) => key.slice(0, at + 1))));
  return keyStarts.has(start);
}

/** "Eternal Blue" is a name, but "the proxy logon failed" only happens to have the letters of one. */
function isWrittenAsName(words: readonly string[], spelling: string): boolean {
  return words.length <= wordsOf(spelling).length || !words.some((word) => /^\p{Ll}/u.test(word));
}
