import fc from "fast-check";

/** Values that parsers, databases and search engines are known to trip over. */
const ODD_TEXT = [
  "",
  " ",
  "\0",
  "a\0b",
  "\ud800",
  "%",
  "%zz",
  "_",
  "\\",
  "'",
  '"',
  "*",
  "a OR",
  "NEAR(",
  "-",
  "..",
  "\r\n",
  "\u202e",
  "😀",
  "__proto__",
  "constructor",
  "1e999",
  "NaN",
  "-1",
  "9007199254740993",
  "0000-00-00",
  "x".repeat(3000),
];
const ODD_NUMBERS = [-1, 0, 0.5, 2 ** 31, 2 ** 53 - 1, 2 ** 63, 1e308];

export const oddText = fc.oneof(fc.constantFrom(...ODD_TEXT), fc.string({ unit: "binary", maxLength: 12 }));
const oddValue = fc.oneof(
  oddText,
  fc.constantFrom(...ODD_NUMBERS, null, true, [], {}, [null], [{}]),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Values that fit a JSON Schema. `likely` holds, by property name, some that the server will also know. */
export function fitting(schema, likely: Record<string, unknown[]>, name = ""): fc.Arbitrary<unknown> {
  const byShape = shaped(schema ?? {}, likely, name);
  return likely[name] ? fc.oneof({ arbitrary: fc.constantFrom(...likely[name]), weight: 4 }, byShape) : byShape;
}

function shaped(schema, likely: Record<string, unknown[]>, name: string): fc.Arbitrary<unknown> {
  const { type, minimum = 0, maximum = 100, required = [], properties = {} } = schema;
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return fc.oneof(...options.map((option) => fitting(option, likely, name)));
  if (schema.enum || "const" in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  if (type === "boolean") return fc.boolean();
  if (type === "integer" || type === "number") return fc.constantFrom(minimum, maximum, Math.min(minimum + 1, maximum));
  if (type === "string") return oddText;
  if (type === "array") return fc.array(fitting(schema.items, likely), { maxLength: 3 });
  if (type !== "object") return oddValue;
  const fields = Object.entries(properties).map(([key, field]) => [key, fitting(field, likely, key)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: required });
}

/** The same values, each with one part, at any depth, replaced by something odd. */
export function spoiled(values: fc.Arbitrary<unknown>): fc.Arbitrary<unknown> {
  const steps = fc.array(fc.nat(), { minLength: 1, maxLength: 6 });
  return fc.tuple(values, steps, oddValue).map(([value, path, odd]) => replaced(value, path, odd));
}

function replaced(value: unknown, [step, ...rest]: number[], odd: unknown): unknown {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return odd;
  const key = keys[step % keys.length];
  return Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: replaced(value[key], rest, odd) });
}
