/** That a version fixes a flaw, and advice to move to one. */
import type { Flaw } from "../../evidence/flaw.ts";
import { areOneProduct } from "../../evidence/product.ts";
import type { Scene } from "../../subjects/scene.ts";
import { inDoubt, type Subject, sure } from "../../subjects/subject.ts";
import { anyOf, holds } from "../../text/pattern.ts";
import type { Token } from "../../text/tokens.ts";
import { agreesIf, type Context, type Finding, type Mark, SILENT } from "../mark.ts";
import { factsReader, judgedVersion, type Stated, sharedOut } from "./stated.ts";
import { bare, type VersionFacts } from "./version-facts.ts";

export function fixMark(stated: Stated<"fix" | "upgrade">, scene: Scene, context: Context): Mark {
  const { token, role, isAlone } = stated;
  const factsOf = factsReader(stated, scene, context);
  const object = scene.objectOf(token);
  const named = object ?? scene.subjectAt(token);
  // "Both are fixed in 3.5.0" is true of the later of their fixes, and one may move to any flaw's.
  const isAFix = (role === "upgrade" ? context.pool : named.flaws).some(
    (flaw) => factsOf(flaw).isFix && (named.flaws.includes(flaw) || !factsOf(flaw).lacksTheProduct),
  );
  const isOwn =
    scene.references.some(({ by, subject }) => (by === "name" || by === "pointer") && subject === named) ||
    object !== undefined;
  const isGeneral = role === "upgrade" && !isOwn && !(named.isSure && scene.setting.isConfined);
  const subject = isGeneral ? subjectOfAdvice(stated, isAFix, scene, context) : sharedOut(named, stated, scene);
  const branch = branchOf(token, scene);

  const isTheAdvice = role === "upgrade" && isAlone && branch === undefined;

  /** A version may be a fix, and still be the wrong one for this reader. */
  const betterFix = (facts: VersionFacts): string | undefined => {
    const installed = context.question.version;
    const isOffBranch =
      branch !== undefined && !facts.version.startsWith(`${branch}.`) && (role === "fix" || scene.passage.ownFrom > 0);
    const fixes = [
      ["that release", facts.fixInRelease(releasesBeside(token, scene))],
      [installed, isTheAdvice && facts.fixOfLaterBranch(installed)],
      ["all that has a fix", isGeneral && subject.isSure && facts.laterAdvice],
      [branch, isOffBranch && facts.fixIn(branch)],
    ];
    return fixes.find(([, fix]) => fix)?.join(" is fixed in ");
  };

  const find = (facts: VersionFacts): Finding => {
    const newer = isTheAdvice && facts.newerInstall;
    if (newer) return agreesIf(false, `${facts.version} is older than ${newer}; ${facts.recorded}`);
    const finding = findFix(facts, isAFix || (role === "upgrade" && facts.isVouchedFor));
    const better = (finding?.status ?? "supported") === "supported" && betterFix(facts);
    if (better) return { status: "unsupported", recorded: better };
    // It is clear of the flaw, but nothing shows that there is such a release.
    const isOnlyUnnamed =
      finding?.status === "unsupported" && facts.isPastAFix && facts.sharesMajorWithFix && !facts.laterAdvice;
    return role === "upgrade" && isOnlyUnnamed && facts.isAffected === false ? undefined : finding;
  };
  return judgedVersion(token, { kind: "fixed_version", subject, factsOf, find }, scene, context);
}

/** A later version that is clear is never contradicted. It is supported only where the evidence names it. */
function findFix(facts: VersionFacts, isNamedAsClear: boolean): Finding {
  if (facts.isFix) return agreesIf(true, facts.recorded);
  const { isAffected } = facts;
  if (isAffected) return agreesIf(false, `${facts.version} is still affected; ${facts.recorded}`);
  if (isNamedAsClear && (isAffected === false || facts.isPastAFix)) return agreesIf(true, facts.recorded);
  if (facts.described.size > 0 && !facts.isAnothersFix) return undefined;
  return facts.hasFixes ? { status: "unsupported", recorded: facts.recorded } : SILENT;
}

/** The numbers in a version's clause, or at the head of its row, of which one may be a distribution's release. */
function releasesBeside(token: Token, { passage, setting }: Scene): string[] {
  const isNear = (other: Token): boolean =>
    other.start > token.start
      ? /^(?:on|for|en|para)\b[\w ]*$/.test(passage.between(token.end, other.start))
      : !/[,;§]|\b(?:and|y)\b/.test(passage.between(other.end, token.start));
  const side = passage.ownFrom > 0 ? (setting.beside[0]?.own("number") ?? []) : [];
  return [...passage.own("number").filter(isNear), ...side].map(({ text }) => bare(text));
}

const BRANCH = /^\d+(?:\.\d+)?(?:\.x)?$/;

/** The branch that a row, an item or a clause is for: "25.x: fixed in 25.8.1", or "the 25 line got it in 25.8.1". */
function branchOf(token: Token, { passage, setting }: Scene): string | undefined {
  const [side] = setting.beside;
  const isLabel = (one: Token): boolean =>
    /^(?::|branch|line|series)/.test(passage.after(one)) || /\b(?:branch|rama|linea|serie)$/.test(passage.before(one));
  const previous = passage.own("number").findLast(({ end }) => end <= token.start);
  const ofRow =
    passage.ownFrom > 0 && side !== passage && !/cvss|¢|score|epss/.test(side?.label ?? "")
      ? (side?.own("number") ?? [])
      : [];
  const labels =
    ofRow.length > 0
      ? ofRow
      : previous && isLabel(previous) && !/[;]/.test(passage.between(previous.end, token.start))
        ? [previous]
        : [];
  return labels.length === 1 && BRANCH.test(labels[0]?.text ?? "") ? labels[0]?.text.replace(/\.x$/, "") : undefined;
}

const PARTIAL = holds(
  anyOf(
    "only(?! an? ), leaves?, still, remain\\w*, except, but, not, \\w+n't, one of, the \\w+ one, two, most",
    "solo, deja\\w*, sigue\\w*, salvo, pero, (?<!los |las )dos, un[oa] de",
  ),
);
const STAGED = holds(
  anyOf(
    "phase, stage, interim, stopgap, meanwhile, for now, if you can(?:no|')t",
    "fases?, etapa, de momento, mientras tanto",
  ),
);
const WHOLE = holds(anyOf("nothing, everything, no known, clean, limpi[oa], sin avisos, ningun[oa]?, nada"));

/** Advice that names no flaw is about all that affect the product, unless the answer says that it clears only some. */
function subjectOfAdvice(
  { token, isAlone }: Stated<"fix" | "upgrade">,
  isAFix: boolean,
  scene: Scene,
  context: Context,
): Subject {
  const { passage, setting } = scene;
  const { installs } = context.dossier;
  const product = scene.productAt(token);
  const ofProduct = context.pool.filter(({ products }) =>
    products.some(({ keys }) => product && keys.includes(product)),
  );
  const candidates = ofProduct.length > 0 ? ofProduct : context.pool;
  const installed = candidates.filter(({ ids: [id = ""] }) => installs.some(({ ids }) => ids.includes(id)));
  const left = installs.flatMap(({ upgrade }) =>
    upgrade?.version.toLowerCase() === bare(token.text) ? upgrade.leaves : [],
  );
  const flaws = (installed.length > 0 ? installed : candidates.filter((flaw) => context.cast.includes(flaw))).filter(
    ({ ids }) => !ids.some((id) => left.includes(id)),
  );
  const isOfOneProduct =
    ofProduct.length > 0 || (installs.length === 1 && installed.length > 0) || shareAProduct(flaws);
  const around = [setting.lead, ...setting.beside.slice(-2).map(({ text }) => text), passage.text].join(" ");
  const isPartial = isAFix && (PARTIAL.test(passage.text) || STAGED.test(around)) && !WHOLE.test(passage.text);
  return isOfOneProduct && isAlone && !isPartial ? sure(flaws) : inDoubt({ flaws });
}

function shareAProduct([first, ...others]: readonly Flaw[]): boolean {
  const own = first?.products.filter(({ isMain }) => isMain) ?? [];
  return others.every(({ products }) => products.some((product) => own.some((one) => areOneProduct(one, product))));
}
