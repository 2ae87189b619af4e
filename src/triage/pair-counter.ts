import { invalidInput } from "../core/problem.ts";
import { MAX_PAIR_CHARS, MAX_PAIRS } from "./limits.ts";
import { messages } from "./messages.ts";

/** Refuses a list that grows too long. Each id repeats its assets, so a small input can make a huge one. */
export function pairCounter(): (ids: number, assets: readonly string[]) => void {
  let [pairs, chars] = [0, 0];
  return (ids, assets) => {
    pairs += ids * assets.length;
    for (const asset of assets) chars += ids * asset.length;
    if (pairs > MAX_PAIRS) throw invalidInput(messages.too_many_pairs({ max_pairs: MAX_PAIRS }), "too_large");
    if (chars > MAX_PAIR_CHARS) throw invalidInput(messages.list_too_long({ max_chars: MAX_PAIR_CHARS }), "too_large");
  };
}
