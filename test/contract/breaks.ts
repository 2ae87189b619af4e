/** Finds what would break a program that was written against a recorded release. */
import type { Facts } from "./facts.ts";
import { FORMS, LOWER_LIMITS, UPPER_LIMITS } from "./shapes.ts";

type Clauses = Map<string, string>;

export function breaksOf(recorded: Facts, offered: Facts, path: string[] = []): string[] {
  const at = (name: string, fault: string) => `${[...path, name].join(" > ")}: ${fault}`;
  const changed = Object.entries(recorded).flatMap(([name, before]) => {
    if (!Object.hasOwn(offered, name)) return [at(name, "is gone")];
    const now = offered[name];
    const fault = faultOf(before.says, now.says);
    if (fault) return [at(name, `${fault} (was "${before.says}", is "${now.says}")`)];
    return breaksOf(before.parts, now.parts, [...path, name]);
  });
  const demanded = Object.entries(offered)
    .filter(([name, { says }]) => !Object.hasOwn(recorded, name) && clausesOf(says).has("required"))
    .map(([name]) => at(name, "is new, and required"));
  return [...changed, ...demanded];
}

function clausesOf(says: string): Clauses {
  return new Map(says.split("; ").map((clause) => /^(\S*) ?(.*)$/s.exec(clause)!.slice(1) as [string, string]));
}

function faultOf(recorded: string, offered: string): string | undefined {
  if (recorded === offered) return undefined;
  const [before, now] = [clausesOf(recorded), clausesOf(offered)];
  if (before.has("takes") && now.has("takes")) return inputFault(before, now);
  if (before.has("gives") && now.has("gives")) return outputFault(before, now);
  return "has changed";
}

/** Whatever was taken must still be. */
function inputFault(before: Clauses, now: Clauses): string | undefined {
  if (!covers(now.get("takes")!, before.get("takes")!)) return "takes another type";
  if (now.has("required") && !before.has("required")) return "has become required";
  if (now.has("of") && !(before.has("of") && covers(now.get("of")!, before.get("of")!))) return "takes fewer values";
  const limit = (clauses: Clauses, name: string, none: number) => Number(clauses.get(name) ?? none);
  const narrowed =
    LOWER_LIMITS.find((name) => limit(now, name, -Infinity) > limit(before, name, -Infinity)) ??
    UPPER_LIMITS.find((name) => limit(now, name, Infinity) < limit(before, name, Infinity)) ??
    [...FORMS, "closed"].find((name) => now.has(name) && now.get(name) !== before.get(name));
  if (narrowed) return `is narrowed by ${narrowed}`;
  if (before.has("default") && before.get("default") !== now.get("default")) return "has another default";
}

/** Nothing may come that a reader did not have to expect, but for a further value, which is an addition. */
function outputFault(before: Clauses, now: Clauses): string | undefined {
  // A field that was only ever seen empty has shown no type to keep.
  const hasType = before.get("gives") !== "null";
  if (hasType && !covers(before.get("gives")!, now.get("gives")!)) return "gives another type";
  if (now.has("optional") && !before.has("optional")) return "has become optional";
  if (before.has("of") && now.has("of") && !covers(now.get("of")!, before.get("of")!)) return "has lost a value";
}

function covers(wider: string, narrower: string): boolean {
  const members = wider.split("|");
  const isMember = (one: string) => members.includes(one) || (one === "integer" && members.includes("number"));
  return wider === "any" || narrower.split("|").every(isMember);
}
