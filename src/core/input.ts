import type * as z from "zod";
import { invalidInput } from "./problem.ts";
import { excerpt } from "./text.ts";

/**
 * Checks arguments from outside, and throws `invalid_input` naming each fault and its limit. Flags and query strings
 * are all text, and models write "5" for 5 and null for "not given", so those forms are understood.
 */
export function parseInput<T>(schema: z.ZodType<T>, raw: unknown): T {
  const given = isRecord(raw) ? withoutNulls(raw) : raw;
  let result = schema.safeParse(given);
  if (!result.success && isRecord(given)) {
    for (const issue of result.error.issues) {
      const [key, ...deeper] = issue.path;
      if (issue.code !== "invalid_type" || typeof key !== "string" || deeper.length > 0 || !(key in given)) continue;
      given[key] = convert(given[key], issue.expected);
    }
    result = schema.safeParse(given);
  }
  if (result.success) return result.data;
  throw invalidInput(describeIssues(result.error, given));
}

function withoutNulls(record: Record<string, unknown>): Record<string, unknown> {
  const copy = { ...record };
  for (const key in copy) if (copy[key] === null) delete copy[key];
  return copy;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Sentences for a person, such as "min_cvss must be at most 10." */
export function describeIssues(error: z.ZodError, input: unknown): string {
  const sentences = error.issues.slice(0, 5).map((issue) => describeIssue(issue, input));
  return [...new Set(sentences)].join(" ");
}

function convert(value: unknown, expected: string): unknown {
  if (typeof value !== "string") return value;
  const text = value.trim().toLowerCase();
  // A comma before exactly three digits may group thousands, so it is refused and not guessed at.
  if (expected === "number" && /^[+-]?(\d+|\d*\.\d+|\d+,(?!\d{3}$)\d+)(e[+-]?\d+)?$/.test(text)) {
    return Number(text.replace(",", "."));
  }
  if (expected === "boolean" && ["true", "1", "yes"].includes(text)) return true;
  if (expected === "boolean" && ["false", "0", "no"].includes(text)) return false;
  return expected === "array" ? [value] : value;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function describeIssue(issue: z.core.$ZodIssue, input: unknown): string {
  const name = excerpt(issue.path.map(String).join("."), 80) || "The input";
  switch (issue.code) {
    case "invalid_type":
      return valueAt(input, issue.path) === undefined
        ? `${name} is required.`
        : `${name} must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
    case "too_big":
      return `${name} must be ${issue.inclusive === false ? "less than" : "at most"} ${issue.maximum}${unit(issue.origin)}.`;
    case "too_small":
      return unit(issue.origin) && issue.minimum === 1
        ? `${name} must not be empty.`
        : `${name} must be ${issue.inclusive === false ? "more than" : "at least"} ${issue.minimum}${unit(issue.origin)}.`;
    case "invalid_value":
      return `${name} must be one of: ${issue.values.map(String).join(", ")}.`;
    case "unrecognized_keys":
      return `${name} has no field called ${excerpt(issue.keys.join(", "), 80)}.`;
    case "custom":
      return issue.message;
    default:
      return `${name}: ${issue.message}.`;
  }
}

function unit(origin: string): string {
  return origin === "string" ? " characters" : origin === "array" ? " items" : "";
}

function valueAt(input: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce<unknown>(
    (value, key) => (typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined),
    input,
  );
}
