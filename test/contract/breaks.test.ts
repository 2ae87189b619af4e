import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { breaksOf } from "./breaks.ts";
import { type Fact, readFacts, writeFacts } from "./facts.ts";
import { gives, seen, takes } from "./shapes.ts";

/** The earlier one goes through its written form, as a record does. */
const between = (before: Fact, now: Fact) => breaksOf(readFacts(writeFacts({ it: before })), { it: now });
const [text, number] = [z.string(), z.number()];

describe("an input", () => {
  const input = (shape) => takes(z.toJSONSchema(z.object(shape), { io: "input" }));

  it.each([
    ["a: is gone", { a: text }, {}],
    ["a: takes another type", { a: text }, { a: number }],
    ["a: takes another type", { a: number }, { a: z.int() }],
    ["a: takes another type", { a: text.nullable() }, { a: text }],
    ["a > []: takes another type", { a: z.array(text) }, { a: z.array(number) }],
    ["a: has become required", { a: text.optional() }, { a: text }],
    ["b: is new, and required", { a: text }, { a: text, b: text }],
    ["a: takes fewer values", { a: z.enum(["x", "y"]) }, { a: z.enum(["x", "z"]) }],
    ["a: takes fewer values", { a: text }, { a: z.enum(["x"]) }],
    ["a: is narrowed by maximum", { a: number.max(10) }, { a: number.max(9) }],
    ["a: is narrowed by minimum", { a: number.min(0) }, { a: number.min(1) }],
    ["a: is narrowed by exclusiveMinimum", { a: number.min(0) }, { a: number.positive() }],
    ["a: is narrowed by maxLength", { a: text }, { a: text.max(100) }],
    ["a: is narrowed by maxItems", { a: z.array(text).max(5) }, { a: z.array(text).max(4) }],
    ["a: is narrowed by pattern", { a: text }, { a: text.regex(/x/) }],
    ["a: is narrowed by closed", { a: z.object({}) }, { a: z.strictObject({}) }],
    ["a: has another default", { a: number.default(5) }, { a: number.default(6) }],
  ])("breaks where %s (%#)", (fault, before, now) => {
    expect(between(input(before), input(now))).toEqual([expect.stringContaining(`it > ${fault}`)]);
  });

  it.each([
    ["an optional field", { a: text }, { a: text, b: text.optional() }],
    ["an optional object with fields that it requires", {}, { b: z.object({ c: text }).optional() }],
    ["a field that is no longer required", { a: text }, { a: text.optional() }],
    ["a further type", { a: z.int() }, { a: z.union([number, text]) }],
    ["a further value", { a: z.enum(["x"]) }, { a: z.enum(["x", "y"]) }],
    ["any value", { a: z.enum(["x"]) }, { a: text }],
    ["wider limits", { a: number.min(1).max(5) }, { a: number.max(6) }],
    ["other words about it", { a: text.describe("One") }, { a: text.describe("Another") }],
  ])("may gain %s", (_, before, now) => {
    expect(between(input(before), input(now))).toEqual([]);
  });
});

describe("an output", () => {
  const output = (shape) => gives(z.toJSONSchema(z.object(shape)));

  it.each([
    ["a: is gone", { a: text }, { b: text }],
    ["a: is gone", { a: text.optional() }, {}],
    ["a > [] > b: is gone", { a: z.array(z.object({ b: text })) }, { a: z.array(z.object({})) }],
    ["a: gives another type", { a: text }, { a: number }],
    ["a: gives another type", { a: text }, { a: text.nullable() }],
    ["a: gives another type", { a: z.int() }, { a: number }],
    ["a: gives another type", { a: text }, { a: z.unknown() }],
    ["a > []: gives another type", { a: z.array(text) }, { a: z.array(z.object({ text })) }],
    ["a > {}: gives another type", { a: z.record(text, text) }, { a: z.record(text, number) }],
    ["a: has become optional", { a: text }, { a: text.optional() }],
    ["a: has lost a value", { a: z.enum(["x", "y"]) }, { a: z.enum(["x", "z"]) }],
  ])("breaks where %s (%#)", (fault, before, now) => {
    expect(between(output(before), output(now))).toEqual([expect.stringContaining(`it > ${fault}`)]);
  });

  it.each([
    ["a field", { a: text }, { a: text, b: text }],
    ["a field that is now always there", { a: text.nullish() }, { a: text }],
    ["a further value", { a: z.enum(["x"]) }, { a: z.enum(["x", "y"]) }],
  ])("may gain %s", (_, before, now) => {
    expect(between(output(before), output(now))).toEqual([]);
  });

  it.each([
    ["a: gives another type", { a: 1 }, { a: "1" }],
    ["a: gives another type", { a: 1 }, { a: null }],
    ["a > []: is gone", { a: [1] }, { a: [] }],
    ["a > [] > b: has become optional", { a: [{ b: 1 }, { b: 2 }] }, { a: [{ b: 1 }, {}] }],
    ["status: has lost a value", { status: "ok" }, { status: "fine" }],
  ])("that was really given breaks where %s (%#)", (fault, before, now) => {
    expect(between(seen(before), seen(now))).toEqual([expect.stringContaining(`it > ${fault}`)]);
  });

  it("that was really given may differ in its values, and fill what was empty", () => {
    expect(between(seen({ a: 1, b: null, c: [] }), seen({ a: 2, b: "x", c: [1], d: true }))).toEqual([]);
  });
});

it.each([
  ["run\n  --all: takes none", "run", "run > --all: is gone"],
  ["--at: takes none|one", "--at: takes one", "--at: takes another type"],
  ["run", "run\n  argument 1: takes one; required", "run > argument 1: is new, and required"],
  ["audit: exits 1", "audit: exits 0", "audit: has changed"],
  ["credential: takes bearer", "credential: none is needed", "credential: has changed"],
  ["constructor", "other", "constructor: is gone"],
])("%j is broken by %j", (before, now, fault) => {
  expect(breaksOf(readFacts(before), readFacts(now))).toEqual([expect.stringContaining(fault)]);
});

it("a new command may require what it likes", () => {
  expect(breaksOf(readFacts("run"), readFacts("run\nnew\n  argument 1: takes one; required"))).toEqual([]);
});

it("a shape that is written once is held to in each place that has it", () => {
  const shared = { a: 1, b: 2, c: 3 };
  expect(writeFacts({ it: seen({ one: shared, other: shared }) })).toContain("other: gives object *one1");
  expect(between(seen({ one: shared, other: shared }), seen({ one: shared, other: { a: 1, b: 2 } }))).toEqual([
    "it > other > c: is gone",
  ]);
});

it("no line of a record is lost in reading it", () => {
  const records = join(import.meta.dirname, "testdata");
  const paths = readdirSync(records, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".txt"));
  expect(paths).not.toEqual([]);
  for (const path of paths) {
    const written = readFileSync(join(records, path), "utf8");
    expect(writeFacts(readFacts(written)), path).toBe(written);
  }
});
