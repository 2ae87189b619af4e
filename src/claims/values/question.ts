import { sightingsIn } from "../evidence/sightings.ts";
import { type Part, sentencesIn } from "../subjects/parts.ts";
import { anyOf, holds } from "../text/pattern.ts";
import { versionsIn } from "./versions/versions-in.ts";

export interface Question {
  /** An answer may repeat these, but they are no evidence. */
  values: ReadonlySet<string>;
  /** The version that it is about, if it has just one. */
  version: string | undefined;
  asksForUpgrade: boolean;
}

const UPGRADE = holds(
  anyOf("upgrad\\w+, bump, minimum, lowest, smallest, (?:go|move|get) to, how far", "actuali\\w+, sub\\w+, minima"),
);

export function readQuestion(text: string, parts: readonly Part[]): Question {
  const passages = sentencesIn(parts).map(({ passage }) => passage);
  const [version, ...others] = versionsIn(passages);
  const { values, plain } = sightingsIn(text);
  return { values, version: others.length === 0 ? version : undefined, asksForUpgrade: UPGRADE.test(plain) };
}
