/** The ends of a range of affected versions. */
import type { Scene } from "../../subjects/scene.ts";
import { agreesIf, type Context, type Finding, type Mark, SILENT } from "../mark.ts";
import { factsReader, judgedVersion, type Stated, sharedOut } from "./stated.ts";
import type { VersionFacts } from "./version-facts.ts";

type Side = "below" | "at_most" | "up_to" | "at_least";

export function boundMark(stated: Stated<Side>, scene: Scene, context: Context): Mark {
  const { token, role } = stated;
  const find = (facts: VersionFacts): Finding =>
    findBound(
      facts,
      role,
      context.dossier.sighting(facts.version) !== undefined || context.question.values.has(facts.version),
    );
  const subject = sharedOut(scene.subjectAt(token), stated, scene);
  return judgedVersion(
    token,
    { kind: "range", subject, factsOf: factsReader(stated, scene, context), find },
    scene,
    context,
  );
}

function findBound(facts: VersionFacts, side: Side, isSeen: boolean): Finding {
  const { described, isAffected, recorded } = facts;
  const isListed = facts.isBound("exactly");
  const isLast =
    isListed || facts.isBound("at_most") || facts.isJustBeforeFix || described.has("at_most") || described.has("up_to");
  const isFirstClear = facts.isFix || facts.isBound("below");
  const isFirst = isListed || facts.isBound("at_least") || described.has("at_least");
  if ({ below: isFirstClear, at_most: isLast, up_to: isLast || isFirstClear, at_least: isFirst }[side])
    return agreesIf(true, recorded);
  // "Every image runs 2.15.0 or later" is no range of affected versions.
  if (side === "at_least" && isFirstClear) return undefined;
  if (side === "at_most" && isFirstClear) return agreesIf(false, recorded);
  if (described.size > 0) return undefined;
  if (!facts.hasFixes && facts.products.every(({ ranges }) => ranges.length === 0)) return SILENT;
  if (side === "below" ? isAffected : isAffected === false) return agreesIf(false, recorded);
  // Before a fix, only a list of releases could tell which version is the last.
  const mayBeLast = side !== "at_least" && isAffected && isSeen && facts.hasFixes;
  return mayBeLast ? undefined : { status: "unsupported", recorded };
}
