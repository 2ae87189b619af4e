import { nameOf } from "../evidence/dossier.ts";
import type { Scene } from "../subjects/scene.ts";
import { FLAW_ID } from "../text/ids.ts";
import { linkKey, linksIn } from "../text/links.ts";
import { ADDRESS } from "../text/plain.ts";
import { type Context, type Mark, seenIn, UNSEEN } from "./mark.ts";

/** Anyone can write the address of these pages from an id. */
const PAGE_OF_AN_ID =
  /^\/\/(?:nvd\.nist\.gov\/vuln\/detail\/|cve\.org\/CVERecord\?id=|osv\.dev\/vulnerability\/)[\w-]+$/;

export function linkMarks(scene: Scene, context: Context): Mark[] {
  const { passage } = scene;
  return linksIn(passage.written)
    .filter(({ start }) => start >= passage.ownFrom && passage.text[start] === ADDRESS)
    .map(({ start, text }) => {
      const place = { start, end: start + text.length };
      return { ...place, kind: "url", verdict: verdictOn(linkKey(text), scene.subjectAt(place), context) };
    });
}

function verdictOn(key: string, subject: ReturnType<Scene["subjectAt"]>, context: Context): Mark["verdict"] {
  const { dossier, question } = context;
  const [id] = key.toLowerCase().match(FLAW_ID) ?? [];
  const sighting = dossier.sighting(key);
  if (!sighting && !(id && dossier.sighting(id) && PAGE_OF_AN_ID.test(key)))
    return question.values.has(key) ? undefined : UNSEEN;
  const owners = dossier.flaws.filter(
    ({ links, ids }) => (id && ids.includes(id)) || links.includes(key),
  );
  const [owner] = owners;
  if (owner && subject.isSure && !owners.some((flaw) => subject.flaws.includes(flaw))) {
    return subject.isNamed
      ? { status: "contradicted", evidence_id: owner.evidenceId, recorded: `a link of ${nameOf(owner)}` }
      : undefined;
  }
  return sighting ? seenIn(sighting) : undefined;
}
