/** Turns JSON Schemas, and JSON that was really given, into facts. */
import { type Fact, type Facts, fact, group } from "./facts.ts";

type Schema = Record<string, any>;

export const LOWER_LIMITS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
export const UPPER_LIMITS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];
export const FORMS = ["pattern", "format"];

/** Programs branch on what these fields hold, so their values are recorded too. */
const WORD_FIELDS = new Set("code decision kinds level rule state status stop_reason type verdict".split(" "));

export const takes = (schema: Schema, isRequired = false): Fact => shapeOf("takes", [schema], isRequired);
export const gives = (schema: Schema): Fact => shapeOf("gives", [schema], true);

/** The shape that all of these values share. A field that some lack is optional. */
export const seen = (...values: unknown[]): Fact => gives({ anyOf: values.map((value) => schemaOf(value, "")) });

/** For events and log entries, whose fields depend on their `type`. */
export function seenByType(values: { type: string }[]): Fact {
  const types = [...new Set(values.map(({ type }) => type))].sort();
  return group(Object.fromEntries(types.map((name) => [name, seen(...values.filter(({ type }) => type === name))])));
}

function schemaOf(value: unknown, field: string): Schema {
  if (value === null) return { type: "null" };
  if (Array.isArray(value)) return { type: "array", items: { anyOf: value.map((item) => schemaOf(item, field)) } };
  if (typeof value === "string" && WORD_FIELDS.has(field)) return { type: "string", const: value };
  if (typeof value !== "object") return { type: typeof value };
  const properties = Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, schemaOf(inner, name)]));
  return { type: "object", properties, required: Object.keys(properties) };
}

function variantsOf(schema: Schema): Schema[] {
  const { anyOf, oneOf = anyOf, ...shared } = schema;
  if (schema.$ref || schema.allOf) throw new Error(`This kind of schema is not read yet: ${JSON.stringify(schema)}`);
  return oneOf ? oneOf.flatMap((variant) => variantsOf({ ...shared, ...variant })) : [schema];
}

function shapeOf(way: "takes" | "gives", schemas: Schema[], isRequired: boolean): Fact {
  const variants = schemas.flatMap(variantsOf);
  const types = new Set(variants.flatMap(({ type = "any" }) => type));
  const filled = variants.filter(({ type }) => type !== "null");
  const values = filled.map((variant) => variant.enum ?? ("const" in variant ? [variant.const] : undefined));
  const clauses = [
    `${way} ${[...types].sort().join("|")}`,
    way === "takes" ? isRequired && "required" : !isRequired && "optional",
    values.length > 0 && values.every(Boolean) && `of ${[...new Set(values.flat())].sort().join("|")}`,
    ...(way === "takes" ? filled.flatMap(conditionsOf) : []),
  ];
  return fact([...new Set(clauses.filter(Boolean))].join("; "), partsOf(way, variants));
}

function conditionsOf(schema: Schema): string[] {
  const stated = [...LOWER_LIMITS, ...UPPER_LIMITS, ...FORMS, "default"].filter(
    // zod bounds every integer by the largest that is safe, which limits nobody.
    (name) => name in schema && Math.abs(schema[name]) !== Number.MAX_SAFE_INTEGER,
  );
  const closed = schema.additionalProperties === false ? ["closed"] : [];
  return [...stated.map((name) => `${name} ${JSON.stringify(schema[name])}`), ...closed];
}

function partsOf(way: "takes" | "gives", variants: Schema[]): Facts {
  const parts: Facts = {};
  const objects = variants.filter(({ properties }) => properties);
  for (const name of new Set(objects.flatMap(({ properties }) => Object.keys(properties)))) {
    const schemas = objects.flatMap(({ properties }) => properties[name] ?? []);
    const isRequired = objects.every(({ required = [] }) => required.includes(name));
    parts[name] = shapeOf(way, schemas, isRequired);
  }
  for (const [name, keyword] of Object.entries({ "[]": "items", "{}": "additionalProperties" })) {
    const members = variants.flatMap((variant) => (typeof variant[keyword] === "object" ? variant[keyword] : []));
    if (members.flatMap(variantsOf).length > 0) parts[name] = shapeOf(way, members, way === "gives");
  }
  return parts;
}
