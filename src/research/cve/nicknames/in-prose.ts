import { listedSpellings } from "./listed.ts";
import { type Nickname, spellingKey, wordsOf } from "./nickname.ts";

interface Word {
  key: string;
  isLowerCase: boolean;
  /** Nothing but a space, a hyphen or the like parts it from the word before. */
  continues: boolean;
}

/** As in "Silent Bob is Silent" and "The Return of the WIZard". */
const MAX_NAME_WORDS = 5;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const JOINER = /^[\p{Zs}\p{Pd}_/'’]$/u;

/** The unmistakable names of the data file that a text mentions, each once, in the order of the text. */
export function nicknamesIn(text: string): Nickname[] {
  const words = wordsIn(text);
  const found = new Map<string, Nickname>();
  for (let start = 0; start < words.length; ) {
    const longest = longestNameAt(words, start);
    if (longest && !longest.nickname.isOrdinaryWord) found.set(longest.nickname.name, longest.nickname);
    start += longest?.length ?? 1;
  }
  return [...found.values()];
}

function wordsIn(text: string): Word[] {
  let end = 0;
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    const continues = JOINER.test(text.slice(end, index));
    end = index + word.length;
    return { key: spellingKey(word), isLowerCase: /^\p{Ll}/u.test(word), continues };
  });
}

function longestNameAt(words: readonly Word[], start: number): { nickname: Nickname; length: number } | undefined {
  let longest: { nickname: Nickname; length: number } | undefined;
  let key = "";
  for (let length = 1; length <= MAX_NAME_WORDS; length++) {
    const word = words[start + length - 1];
    if (!word || (length > 1 && !word.continues)) break;
    key += word.key;
    const listed = listedSpellings().get(key);
    if (listed && isWrittenAsName(words.slice(start, start + length), listed.spelling)) {
      longest = { nickname: listed.nickname, length };
    }
  }
  return longest;
}

/** "Eternal Blue" is a name, but "the proxy logon failed" only happens to have the letters of one. */
function isWrittenAsName(run: readonly Word[], spelling: string): boolean {
  return run.length <= wordsOf(spelling).length || run.every(({ isLowerCase }) => !isLowerCase);
}
