import type { Scene } from "../../subjects/scene.ts";
import type { Token } from "../../text/tokens.ts";
import { type Context, type Mark, UNSEEN } from "../mark.ts";
import { boundMark } from "./bounds.ts";
import { fixMark } from "./fixes.ts";
import { rolesOf } from "./roles.ts";
import { verdictMarks } from "./verdicts.ts";
import { bare } from "./version-facts.ts";

export function versionMarks(scene: Scene, tokens: readonly Token[], context: Context): Mark[] {
  const roles = rolesOf(tokens, scene.passage, scene.setting.lead);
  const products = tokens.map((token) => scene.productAt(token));
  const mentions = tokens.filter((_, at) => roles[at] === "mention");
  const marks = tokens.flatMap((token, at) => {
    const role = roles[at] ?? "mention";
    if (role === "mention") return mentionMark(token, scene, context);
    // Of several in one role, each may be for another branch, product or flaw.
    const isAlone = !roles.some((other, index) => index !== at && other === role && products[index] === products[at]);
    return role === "fix" || role === "upgrade"
      ? fixMark({ token, role, isAlone }, scene, context)
      : boundMark({ token, role, isAlone }, scene, context);
  });
  return [...verdictMarks(scene, mentions, tokens.length > mentions.length, context), ...marks];
}

const WHOLE_VERSION = /^\d+\.\d+\.\d+(?!\.\d+$)(?!.*[x*]$)/;
const INSTALLED = /\b(?:from|your|installed|current|running|desde|tu|vuestra|instalada|actual)\b[^,;§]{0,20}$/;

/** A version of which nothing is said cannot be checked, but it can be seen to come from nowhere. */
function mentionMark(token: Token, { passage }: Scene, { dossier, question }: Context): Mark[] {
  const version = bare(token.text);
  const isTheUsers =
    question.values.has(version) || INSTALLED.test(passage.before(token)) || /^(?:→|->)/.test(passage.after(token));
  if (!WHOLE_VERSION.test(version) || isTheUsers || passage.isSupposed(token)) return [];
  return [{ ...token, kind: "fixed_version", verdict: dossier.sighting(version) ? undefined : UNSEEN }];
}
