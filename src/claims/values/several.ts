import type { Scene } from "../subjects/scene.ts";
import { inDoubt, type Subject, sure } from "../subjects/subject.ts";
import type { Token } from "../text/tokens.ts";
import type { Context } from "./mark.ts";

const PRONOUN = /^ *(?:its?|su|tiene)\b/;
/** "The highest EPSS" is that of one flaw, which is not named. */
const EXTREME =
  /\b(?:largest|biggest|highest|lowest|worst|top|tops|peaks?|max\w*|mayor|menor|mas (?:alt|baj)[oa])\b[^;§%]*$/;

/** Several values of one measure for several flaws are not each said of all: they go in order, or nothing tells how. */
export function subjectOfOneAmong(token: Token, peers: readonly Token[], scene: Scene, { pool }: Context): Subject {
  const subject = scene.subjectAt(token);
  const isExtreme = EXTREME.test(scene.passage.before(token)) && pool.length > 1;
  if (isExtreme && !(subject.isNamed && subject.flaws.length === 1) && !PRONOUN.test(scene.passage.masked))
    return inDoubt(subject, { flaws: pool });
  if (subject.flaws.length < 2) return peers.length > 1 && scene.passage.isInTurn(token) ? inDoubt() : subject;
  const alike = peers.filter((peer) => scene.subjectAt(peer) === subject);
  if (alike.length < 2) return subject;
  const isInOrder = alike.length === subject.flaws.length && /respectiv/.test(scene.passage.text);
  return isInOrder
    ? sure(subject.flaws.slice(alike.indexOf(token)).slice(0, 1))
    : { ...inDoubt(subject), isNamed: subject.isNamed };
}
