import { type Nickname, spellingKey } from "./nickname.ts";
import list from "./nicknames.json";

export interface ListedSpelling {
  spelling: string;
  nickname: Nickname;
}

let spellings: Map<string, ListedSpelling> | undefined;

/** Every spelling in the data file, by its `spellingKey`. */
export function listedSpellings(): ReadonlyMap<string, ListedSpelling> {
  spellings ??= new Map(
    list.nicknames.flatMap(({ name, ids, spellings: others = [], ordinary = false }) =>
      [name, ...others].map((spelling): [string, ListedSpelling] => [
        spellingKey(spelling),
        { spelling, nickname: { name, ids, isOrdinaryWord: ordinary && spelling === name } },
      ]),
    ),
  );
  return spellings;
}

/** The names in the data file that a CVE goes by. A name of its own comes before that of a chain or bulletin. */
export function nicknamesOf(id: string): string[] {
  return list.nicknames
    .filter(({ ids }) => ids.includes(id))
    .sort((a, b) => a.ids.length - b.ids.length)
    .map(({ name }) => name);
}
