import { expect, it } from "vitest";
import { readQuestion } from "./question.ts";

it.each([
  ["1.15.4-x86_64-linux-gnu", "1.15.4"],
  ["1.15.4-arm64-darwin", "1.15.4"],
  ["1.15.4.rc1-x64-mingw-ucrt", "1.15.4.rc1"],
  ["1.15.4-java", "1.15.4"],
  ["1.15.4-beta", "1.15.4-beta"],
])("a gem at %s is version %s", (version, expected) => {
  expect(readQuestion({ ecosystem: "RubyGems", name: "demo", version }).version).toBe(expected);
});
