import { expect, it } from "vitest";
import * as z from "zod";
import { parseInput } from "./input.ts";

const Input = z.object({
  name: z.string().max(3),
  score: z.number().min(0).max(10).optional(),
  kev: z.boolean().optional(),
});

it.each([
  [{ score: "7.5" }, { score: 7.5 }],
  [{ score: " 7,5 " }, { score: 7.5 }],
  [{ score: null }, {}],
  [{ kev: "TRUE" }, { kev: true }],
  [{ kev: "0" }, { kev: false }],
])("understands %j", (given, meant) => {
  expect(parseInput(Input, { name: "a", ...given })).toEqual({ name: "a", ...meant });
});

it.each([
  [{ name: undefined }, "name is required."],
  [{ name: "abcd" }, "name must be at most 3 characters."],
  [{ score: "10.1" }, "score must be at most 10."],
  [{ score: -1 }, "score must be at least 0."],
  [{ score: "" }, "score must be a number."],
  [{ score: "0x5" }, "score must be a number."],
  [{ score: "1,000" }, "score must be a number."],
  [{ kev: "perhaps" }, "kev must be true or false."],
])("refuses %j", (given, message) => {
  expect(() => parseInput(Input, { name: "a", ...given })).toThrow(
    expect.objectContaining({ code: "invalid_input", message }),
  );
});
