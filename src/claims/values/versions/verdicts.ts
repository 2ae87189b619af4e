/** Statements that a version is affected, or is not. */
import type { Flaw } from "../../evidence/flaw.ts";
import type { Scene } from "../../subjects/scene.ts";
import { type Subject, sure } from "../../subjects/subject.ts";
import type { Passage, Place } from "../../text/passage.ts";
import { anyOf, either, holds } from "../../text/pattern.ts";
import type { Token } from "../../text/tokens.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, softened, unchecked } from "../mark.ts";
import { fromVerb, isDenied, replyAfter } from "../polarity.ts";
import { type Owner, ownerOf } from "./owner.ts";
import { VersionFacts } from "./version-facts.ts";
import { versionsIn } from "./versions-in.ts";

const AFFECTED = anyOf(
  "affect(?:ed|s)?, vulnerables?, exposed, impacted, hit, appl(?:y|ies) to, afectad[oa]s?, afectan?, expuest[oa]s?",
  "(?:in|inside|within|outside)(?: of)? (?:the|that|this|its|both|every|all|any)(?: \\w+){0,2} ranges?",
  "in range, (?:dentro|fuera) del? (?:\\w+ )?rangos?, en el rango",
);
const CLEAR = anyOf(
  "unaffected, safe, clean, fine, clear, (?<=(?:is|are|'re|already|not|n't) +)(?:patched|fixed|covered)(?! +(?:in|by|with))",
  "(?:includes?|contains?|has|have|carries) +the +(?:fix|patch), a salvo, limpi[oa]s?, libres?, segur[oa]s?",
  "(?:incluye|tiene|lleva|trae|contiene) +(?:la +correccion|el +parche|el +arreglo)",
  "(?<=estan? +)(?:corregid|parchead)[oa]s?(?! +(?:en|desde))",
);
/** These hold their own denial. */
const NOTHING_FOUND = anyOf(
  "no (?:known |open |listed )?(?:vulnerabilities|advisories|cves|findings)(?: were found| (?:are )?listed)?",
  "(?:no tiene|sin) (?:vulnerabilidades|avisos)(?: conocid[oa]s)?",
);
const PREDICATE = new RegExp(either(`(?<affected>${AFFECTED})`, `(?<nothing>${NOTHING_FOUND})`, CLEAR), "g");
const VERB = holds(anyOf("(?:is|are|does|do)(?:n't)?, remains?, falls?, sits?, es, son, estan?, sigue, cae, queda"));
const COPULA =
  /(?:\b(?:is|are|was|remains?|stays?|back|as|como|falls?|sits?|lands?|es|son|esta\w*|siguen?|siendo|cae|queda|entra|sale|ve)|'re|'s|n't)\b/;
const THE_USERS = holds(
  anyOf("you, your, tu, te, os, estas, estais, vuestr[oa]s?, su version, that version, this version, esa version"),
);
const NO_ASSERTION = holds(
  anyOf(
    "may, might, should\\w*, other, otr[oa]s?, could, would, only, assume, which, puede\\w*, podria\\w*",
    "solo, mean\\w*, prove\\w*, say, necessarily, confirm\\w*, check",
  ),
);

/** `mentions` are the versions of the passage that have no other role. */
export function verdictMarks(
  scene: Scene,
  mentions: readonly Token[],
  hasOtherVersions: boolean,
  context: Context,
): Mark[] {
  const { passage } = scene;
  return [...passage.masked.matchAll(PREDICATE)].flatMap(({ 0: text, index, groups }) => {
    const word = { start: index, end: index + text.length };
    const said = groups?.nothing
      ? index >= passage.ownFrom && { ...word, isAffected: false }
      : statementAt(word, groups?.affected !== undefined, passage);
    if (!said) return [];
    const clause = passage.clauseBefore(word);
    const own = versionsOf(word, text, mentions, passage);
    // An audit lists only the packages that have findings, so a clean one's name is not known for a product's.
    if (groups?.nothing && !own.some((token) => passage.before(token).endsWith("¶"))) return [];
    const implied =
      own.length > 0 || (hasOtherVersions && !THE_USERS.test(clause))
        ? undefined
        : impliedVersion(word, scene, context);
    if (own.length === 0 && implied === undefined) return [];
    if ([word, ...own].some((place) => passage.isSupposed(place)) || NO_ASSERTION.test(clause))
      return unchecked(said, "version_verdict");

    const subject = scene.objectOf(word) ?? scene.subjectAt(word);
    const markOf = (version: string, at: Place): Mark =>
      judgedVerdict(said, version, ownerOf(at, scene), subject, scene, context);
    // "Panorama: not affected" may be about something else than the version that was asked about.
    const isOfTheUsers =
      passage.ownFrom > 0 || THE_USERS.test(`${clause} ${passage.clauseAfter(word)}`) || passage.before(said) === "";
    if (implied !== undefined) return isOfTheUsers ? markOf(implied, word) : softened(markOf(implied, word));
    return joined(
      said,
      own.map((token) => ({ ...markOf(token.text, token), start: token.start, end: token.end })),
      passage,
    );
  });
}

/** A version and the words beside it get one mark. Words that stand apart get their own, of the worst version. */
function joined(words: Place, versions: readonly Mark[], passage: Passage): Mark[] {
  const worst =
    versions.find(({ verdict }) => verdict && verdict.status !== "supported") ??
    versions.find(({ verdict }) => !verdict) ??
    versions[0];
  if (!worst) return [];
  const gap = passage.between(Math.min(worst.end, words.end), Math.max(worst.start, words.start));
  return versions.length === 1 && /^[\w' ]{0,20}$/.test(gap)
    ? [{ ...worst, start: Math.min(worst.start, words.start), end: Math.max(worst.end, words.end) }]
    : [{ ...worst, start: words.start, end: words.end }, ...versions];
}

function statementAt(
  word: Place,
  meansAffected: boolean,
  passage: Passage,
): (Place & { isAffected: boolean }) | undefined {
  const clause = passage.clauseBefore(word);
  const text = passage.masked.slice(word.start, word.end);
  const field = COPULA.test(clause) && word.start >= passage.ownFrom ? undefined : replyAfter(word, passage);
  if (field && (word.start < passage.ownFrom || /^(?:[(.,;—]|$)/.test(passage.after(field))))
    return field.reply === "unknown" ? undefined : { ...field, isAffected: meansAffected === (field.reply === "yes") };
  if (
    word.start < passage.ownFrom ||
    /^(?:ranges?|versions?|releases?|products?|builds?)\b(?! §)/.test(passage.after(word))
  )
    return undefined;
  const isVerb =
    /^(?:affects?|afectan?|appl|includ|inclu|contain|conti|has|have|carries|tiene|lleva|trae)\b|^(?:appl|inclu|cont)/.test(
      text,
    );
  const standsAlone =
    /^(?:(?:not|no|still|already|ya|yes|si|also|sigue)\b ?){0,6}$/.test(clause) &&
    /^(?:$|(?:by|to|por|a) )/.test(passage.clauseAfter(word).replace(/\.$/, ""));
  if (
    !isVerb &&
    !standsAlone &&
    !(COPULA.test(clause.split(" ").slice(-4).join(" ")) && !/\b(?:the|an?|l[oa]s?|el|una?)$/.test(clause))
  )
    return undefined;
  return { ...fromVerb(word, passage, VERB), isAffected: meansAffected !== isDenied(`${clause} ${text}`) };
}

const LISTED = /^(?:[ ,/()]|¶|\b(?:and|or|nor|y|o|ni|la|a|version)\b){0,6}$/;

/** The versions after a verb such as "affects", or else the nearest before, with those that are listed beside it. */
function versionsOf(word: Place, text: string, mentions: readonly Token[], passage: Passage): Token[] {
  const next = mentions.find(({ start }) => start >= word.end);
  const takesObject =
    /^(?:affects?|afectan?|no)\b|^appl/.test(text) &&
    next &&
    /^(?:[\w¶']+(?: |$)){0,4}$/.test(passage.between(word.end, next.start));
  const last = mentions.findLast(({ end }) => end <= word.start);
  const isOwn =
    last &&
    !/;|\b(?:but|while|whereas|pero|mientras)\b|@.*[,:]|^[^(]*, (?!which|que|it\b|so it)(?:\S+ ){3}/.test(
      passage.between(last.end, word.start),
    );
  const run = takesObject
    ? mentions.slice(mentions.indexOf(next))
    : isOwn
      ? mentions.slice(0, mentions.indexOf(last) + 1).reverse()
      : [];
  const end = run.findIndex((token, at) => {
    const other = run[at - 1];
    const gap = other && passage.between(Math.min(token.end, other.end), Math.max(token.start, other.start));
    return gap !== undefined && (!LISTED.test(gap) || (!takesObject && /^, (?:and|y)/.test(gap) && run.length === 2));
  });
  return run.slice(0, end < 0 ? undefined : end).filter(({ text }) => !/[x*]$/.test(text));
}

/** These head cells whose versions are not the installed one. */
const OTHER_CELL = /fix|patch|correg|range|rango|cvss|¢|epss|score|upgrade|affected|afectad/;

/** The version of the column or row, or else the one that the user asked about. */
function impliedVersion(word: Place, { passage, setting }: Scene, context: Context): string | undefined {
  if (passage.ownFrom > 0) {
    const inLabel = passage.tokens
      .filter(({ form, end }) => form === "number" && end <= passage.ownFrom)
      .map(({ text }) => text);
    const [version, ...others] =
      inLabel.length > 0
        ? inLabel
        : versionsIn(setting.beside.filter((one) => one !== passage && !OTHER_CELL.test(one.label)));
    if (version !== undefined) return others.length === 0 ? version : undefined;
  }
  const [before, after] = [passage.between(passage.ownFrom, word.start).replace(/^.*:/, ""), passage.clauseAfter(word)];
  const isBare = before.split(" ").length <= 3 && after.length < 3;
  return isBare || THE_USERS.test(`${passage.clauseBefore(word)} ${after}`) ? context.question.version : undefined;
}

function judgedVerdict(
  said: Place & { isAffected: boolean },
  version: string,
  owner: Owner,
  subject: Subject,
  scene: Scene,
  context: Context,
): Mark {
  const test = (flaw: Flaw): Finding => {
    const facts = new VersionFacts(version, flaw, owner, context.dossier);
    const { isAffected } = facts;
    if (facts.isOfAnotherProduct) return said.isAffected && !subject.isNamed ? SILENT : undefined;
    // An all-clear that the evidence cannot give is worth a warning.
    if (isAffected === undefined) return said.isAffected || facts.hasVersions ? undefined : SILENT;
    return agreesIf(
      isAffected === said.isAffected,
      `${facts.version} is ${isAffected ? "" : "not "}affected; ${facts.recorded}`,
    );
  };
  const install = context.dossier.installs.find(
    (one) => one.version === version && one.product.keys.includes(owner.key ?? ""),
  );
  if (install?.isComplete && install.ids.length === 0 && owner.stranger === undefined) {
    const recorded = `nothing known affects ${install.product.name} ${version}`;
    return {
      ...said,
      kind: "version_verdict",
      verdict: { status: said.isAffected ? "contradicted" : "supported", evidence_id: install.evidenceId, recorded },
    };
  }
  const value = { ...said, kind: "version_verdict", test, words: version } as const;
  if (subject.isSure) return judged({ ...value, subject }, scene, context);
  // With no flaw named, it is said of the product: one flaw makes it affected, and it is clear only of all.
  const flaws = subject.flaws.filter(({ products }) =>
    products.some(({ keys }) => owner.key === undefined || keys.includes(owner.key)),
  );
  const deciding = flaws.find((flaw) => test(flaw)?.status === (said.isAffected ? "supported" : "contradicted"));
  return judged({ ...value, subject: sure(deciding ? [deciding] : flaws) }, scene, context);
}
