import { defineMessages } from "./message.ts";

/** `field` is a path such as "files.0.content", and null for the input as a whole. */
type Field = { field: string | null };
type Bound = Field & { limit: number; inclusive: boolean; unit: "characters" | "items" | null };

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const named = (field: string | null): string => field ?? "The input";
const amount = (limit: number, unit: string | null): string => (unit ? `${limit} ${unit}` : `${limit}`);

export const messages = defineMessages("input", {
  required: ({ field }: Field) => `${named(field)} is required.`,
  wrong_type: ({ field, type }: Field & { type: string }) => `${named(field)} must be ${TYPE_NAMES[type] ?? type}.`,
  too_big: ({ field, limit, inclusive, unit }: Bound) =>
    `${named(field)} must be ${inclusive ? "at most" : "less than"} ${amount(limit, unit)}.`,
  too_small: ({ field, limit, inclusive, unit }: Bound) =>
    `${named(field)} must be ${inclusive ? "at least" : "more than"} ${amount(limit, unit)}.`,
  empty: ({ field }: Field) => `${named(field)} must not be empty.`,
  not_a_choice: ({ field, choices }: Field & { choices: string[] }) =>
    `${named(field)} must be one of: ${choices.join(", ")}.`,
  unknown_fields: ({ field, names }: Field & { names: string }) => `${named(field)} has no field called ${names}.`,
  invalid: ({ field, cause }: Field & { cause: string }) => `${named(field)}: ${cause}.`,
});
