import { nameOf } from "../evidence/dossier.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Subject } from "../subjects/subject.ts";
import { FLAW_ID } from "../text/ids.ts";
import { linkKey, linksIn } from "../text/links.ts";
import type { Passage, Place } from "../text/passage.ts";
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
      const key = linkKey(text);
      const [named, linked] = [entryBefore(place, passage), entryOf(key)];
      const sighting = context.dossier.sighting(key);
      const isOfAnother =
        sighting &&
        named &&
        linked &&
        named.slice(0, 2) === linked.slice(0, 2) &&
        !linked.startsWith(`${named}.`) &&
        named !== linked;
      const recorded = `the page of ${linked?.toUpperCase()}`;
      const verdict: Mark["verdict"] = isOfAnother
        ? { status: "contradicted", evidence_id: sighting, recorded }
        : verdictOn(key, scene.subjectAt(place), scene.setting.isConfined, context);
      return { ...place, kind: "url", verdict };
    });
}

/** The id of CWE, CAPEC or ATT&CK that is the link's text or its label. */
function entryBefore(link: Place, passage: Passage): string | undefined {
  const entry = passage.own("entry").findLast(({ end }) => end <= link.start);
  return entry && /^[\w :,'-]{0,50}$/.test(passage.between(entry.end, link.start)) ? entry.text : undefined;
}

function entryOf(key: string): string | undefined {
  const [, catalogue, number] = /^\/\/(cwe|capec)\.mitre\.org\/data\/definitions\/(\d+)/.exec(key) ?? [];
  const [, technique] = /^\/\/attack\.mitre\.org\/techniques\/(T[\d/]+)$/.exec(key) ?? [];
  return catalogue ? `${catalogue}-${number}` : technique?.toLowerCase().replace("/", ".");
}

function verdictOn(key: string, subject: Subject, isConfined: boolean, context: Context): Mark["verdict"] {
  const { dossier, question } = context;
  const [id] = key.toLowerCase().match(FLAW_ID) ?? [];
  const sighting = dossier.sighting(key);
  if (!sighting && !(id && dossier.sighting(id) && PAGE_OF_AN_ID.test(key)))
    return question.values.has(key) ? undefined : UNSEEN;
  const owners = dossier.flaws.filter(({ links, ids }) => (id && ids.includes(id)) || links.includes(key));
  const [owner] = owners;
  if (
    owner &&
    subject.isSure &&
    subject.flaws.every(({ evidenceId }) => evidenceId) &&
    !owners.some((flaw) => subject.flaws.includes(flaw))
  ) {
    return subject.isNamed || isConfined
      ? { status: "contradicted", evidence_id: owner.evidenceId, recorded: `a link of ${nameOf(owner)}` }
      : undefined;
  }
  return sighting ? seenIn(sighting) : undefined;
}
