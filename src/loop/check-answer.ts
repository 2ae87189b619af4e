import type { Claim } from "./claim.ts";

export function checkAnswer(_text: string, _calls: readonly { id: string; name: string; output: unknown }[]): Claim[] {
  return [];
}
