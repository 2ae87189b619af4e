import * as z from "zod";
import { readJson, Unreadable } from "../../core/data-file.ts";
import { describeIssues } from "../../core/input.ts";
import { tryParseJson } from "../../core/json.ts";
import { hasMoreValuesThan } from "../../core/json-size.ts";
import { invalidInput } from "../../core/problem.ts";
import { MAX_JSON_VALUES } from "../limits.ts";
import { messages } from "../messages.ts";

/** "[SECURITY] …" and "{code}" open a mail or a ticket, and no JSON. */
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*(?:\{\s*["}]|"|\]\s*$))/;
/** What a scanner logs ends up above its report where both of its outputs are saved together. */
const LOG_LINES = /^(?:(?:\d{4}-\d\d-\d\dT\S+|\[\d{4}\])\s+(?:INFO|WARN|DEBUG)\b.*\n){1,500}/;
const BETWEEN_DOCUMENTS = /(?<=[}\]])[ \t]*\n+(?=[{[])/;

/** One document, or several in a row, as JSON Lines has them. Undefined if the text is not meant as JSON. */
export function jsonIn(text: string): unknown[] | undefined {
  const json = text.replace(LOG_LINES, (lines) => lines.replace(/.+/g, ""));
  if (!JSON_START.test(json)) return undefined;
  if (hasMoreValuesThan(json, MAX_JSON_VALUES))
    throw invalidInput(messages.too_many_values({ max_values: MAX_JSON_VALUES }), "too_large");
  const whole = tryParseJson(json);
  if (whole !== undefined) return [whole];
  let linesAbove = 0;
  return json.split(BETWEEN_DOCUMENTS).map((document) => {
    try {
      return readJson(document, z.unknown());
    } catch (error) {
      throw error instanceof Unreadable ? new Unreadable(error.explanation, linesAbove + (error.line ?? 1)) : error;
    } finally {
      linesAbove += document.split("\n").length;
    }
  });
}

export function shaped<Shape>(json: unknown, shape: z.ZodType<Shape>): Shape {
  const result = shape.safeParse(json);
  if (result.success) return result.data;
  throw new Unreadable(describeIssues(result.error, json));
}

export const OptionalText = z.string().nullish();

/** Go writes an empty list as null, or leaves it out. */
export function optionalList<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}
