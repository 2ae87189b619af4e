import type * as z from "zod";
import { messages } from "./input-messages.ts";
import { joined, type Message, verbatim } from "./message.ts";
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
export function describeIssues(error: z.ZodError, input: unknown): Message {
  const described = error.issues.slice(0, 5).map((issue) => describeIssue(issue, input));
  return joined(...new Map(described.map((message) => [message.text, message])).values());
}

/** For `refine` and `addIssue`, so that a schema's own complaint keeps its code. */
export function customIssue(message: Message): { message: string; params: { explanation: Message } } {
  return { message: message.text, params: { explanation: message } };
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

function describeIssue(issue: z.core.$ZodIssue, input: unknown): Message {
  const field = excerpt(issue.path.map(String).join("."), 80) || null;
  switch (issue.code) {
    case "invalid_type":
      return valueAt(input, issue.path) === undefined
        ? messages.required({ field })
        : messages.wrong_type({ field, type: issue.expected });
    case "too_big":
      return messages.too_big({ field, limit: Number(issue.maximum), ...boundOf(issue) });
    case "too_small":
      return boundOf(issue).unit && issue.minimum === 1
        ? messages.empty({ field })
        : messages.too_small({ field, limit: Number(issue.minimum), ...boundOf(issue) });
    case "invalid_value":
      return messages.not_a_choice({ field, choices: issue.values.map(String) });
    case "unrecognized_keys":
      return messages.unknown_fields({ field, names: excerpt(issue.keys.join(", "), 80) });
    case "custom":
      return issue.params?.explanation ?? verbatim(issue.message);
    default:
      return messages.invalid({ field, cause: issue.message });
  }
}

function boundOf({ origin, inclusive }: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): {
  inclusive: boolean;
  unit: "characters" | "items" | null;
} {
  return {
    inclusive: inclusive !== false,
    unit: origin === "string" ? "characters" : origin === "array" ? "items" : null,
  };
}

function valueAt(input: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce<unknown>(
    (value, key) => (typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined),
    input,
  );
}
