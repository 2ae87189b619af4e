import type { Scene } from "../../subjects/scene.ts";
import type { Token } from "../../text/tokens.ts";
import { type Context, type Mark, UNSEEN } from "../mark.ts";
import { boundMark } from "./bounds.ts";
import { fixMark } from "./fixes.ts";
import { rolesOf } from "./roles.ts";
import { verdictMarks } from "./verdicts.ts";
import { bare } from "./version-facts.ts";

export function versionMarks(scene: Scene, tokens: readonly Token[], context: Context): Mark[] {
  const roles = rolesOf(tokens, scene.passage, scene.setting.lead).map((role, at) =>
    role === "mention" && isAdvised(tokens[at] as Token, scene, context) ? "upgrade" : role,
  );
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

/** "That would be 2.2.220" answers a question on what to move to, and a pin of another version than the user's is advice. */
function isAdvised(token: Token, { passage }: Scene, { question, dossier }: Context): boolean {
  const version = bare(token.text);
  if (
    question.values.has(version) ||
    dossier.installs.some(
      (one) => one.version === version && one.ids.length > 0 && passage.before(token).endsWith("=="),
    )
  )
    return false;
  const opensAnswer =
    passage.start + passage.ownFrom === 0 && /^\W*$/.test(passage.after(token)) && passage.own("number").length === 1;
  return /^¶ ?==$/.test(passage.before(token)) || (opensAnswer && question.asksForUpgrade);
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
