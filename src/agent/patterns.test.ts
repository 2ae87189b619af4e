import { expect, it } from "vitest";
import { boundedMatching, compileRegex } from "./patterns.ts";

it("interrupts a pattern that backtracks without end, and can be used again", () => {
  const bounded = boundedMatching();
  expect(() => bounded(() => compileRegex("(a+)+$", false).test(`${"a".repeat(60)}!`))).toThrow("takes too long");
  expect(bounded(() => compileRegex("A", true).test("a"))).toBe(true);
});
