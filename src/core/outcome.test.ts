import fc from "fast-check";
import { expect, it } from "vitest";
import { verbatim } from "./message.ts";
import { describeOutcome, Outcome, outcomeOf } from "./outcome.ts";

const source = (status) => ({ name: "osv", status, fetched_at: null });
const doubt = (text) => ({ reason: verbatim(`${text}.`), next: verbatim("Look again.") });

it.each([
  [true, [doubt("Prose")], [source("failed")], "affected"],
  [false, [], [source("ok")], "not_affected"],
  [false, [], [source("stale")], "not_affected"],
  [false, [doubt("Prose")], [source("ok")], "unknown"],
  [false, [], [source("ok"), source("missing")], "unknown"],
  [false, [], [], "unknown"],
])("affected %s with doubts %j and sources %j is %s", (isAffected, doubts, sources, is) => {
  expect(outcomeOf({ isAffected, doubts, sources }).is).toBe(is);
});

it("words each doubt, and the same advice once", () => {
  const outcome = outcomeOf({ isAffected: false, doubts: [doubt("One"), doubt("Two")], sources: [source("ok")] });
  expect(describeOutcome(outcome)).toBe("Outcome: UNKNOWN, which is not an all-clear. One. Two. Next: Look again.");
});

it("always says why it is unknown and what to try", () => {
  const sources = fc.array(fc.constantFrom("ok", "stale", "failed", "missing").map(source));
  fc.assert(
    fc.property(fc.array(fc.string().map(doubt)), sources, (doubts, sources) => {
      const { is, reason, next } = Outcome.parse(outcomeOf({ isAffected: false, doubts, sources }));
      expect([!!reason, !!next]).toEqual([is === "unknown", is === "unknown"]);
    }),
  );
});
