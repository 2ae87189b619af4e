import * as z from "zod";
import { isRecord } from "../core/input.ts";
import { allWorded, joined, type Message, messagesIn } from "../core/message.ts";
import { nearest } from "../core/nearest.ts";
import { Failure } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import type { Tool } from "../core/tool.ts";
import { messages } from "./messages.ts";

/** What a result gains when its call had arguments that the tool does not take. */
export const UnknownArguments = z.object({
  unknown_arguments: z
    .array(z.object({ name: z.string(), nearest: z.string().nullable() }))
    .optional()
    .describe("Arguments that do not exist and so were not applied, each with the real one that it may be a slip for"),
});

export interface Unknown {
  names: NonNullable<z.infer<typeof UnknownArguments>["unknown_arguments"]>;
  note: Message;
}

const MAX_NAMED = 20;
const MAX_WORDED = 3;
const MAX_NAME_CHARS = 30;
/** Beside the argument that names it, an empty file is still a file. */
const CONTENT_OF = new Map([
  ["content", "file_name"],
  ["content_base64", "name"],
]);

/** Forms and models fill in every field, so an optional one that is blank was not given. */
export function withoutBlanks(tool: Pick<Tool, "input">, raw: unknown): unknown {
  if (!isRecord(raw) || !Object.values(raw).some(isBlank)) return raw;
  const shape = shapeOf(tool.input) ?? {};
  const isMeant = (name: string, value: unknown): boolean => {
    const label = raw[CONTENT_OF.get(name) ?? ""];
    return name === "password" ? value !== "" : typeof label === "string" && !isBlank(label);
  };
  const isOptional = (name: string): boolean => Object.hasOwn(shape, name) && shape[name]?._zod.optin !== undefined;
  return Object.fromEntries(
    Object.entries(raw).filter(([name, value]) => !isBlank(value) || !isOptional(name) || isMeant(name, value)),
  );
}

function isBlank(value: unknown): boolean {
  return typeof value === "string" && !/\S/.test(value);
}

/** `others` are names that the caller handles itself. */
export function unknownArguments(tool: Pick<Tool, "input">, raw: unknown, others: string[] = []): Unknown | undefined {
  const shape = shapeOf(tool.input);
  if (!shape || !isRecord(raw)) return undefined;
  const strays = Object.keys(raw).filter(
    (name) => !Object.hasOwn(shape, name) && raw[name] !== undefined && !others.includes(name),
  );
  if (strays.length === 0) return undefined;
  const known = Object.keys(shape);
  const names = strays.slice(0, MAX_NAMED).map((typed) => {
    const name = excerpt(typed, MAX_NAME_CHARS);
    return { name, nearest: meantBy(name, known) ?? null };
  });
  const worded = names.slice(0, MAX_WORDED).map((one) => messages.stray_argument(one));
  return { names, note: messages.unknown_arguments({ names: worded, more: strays.length - worded.length }) };
}

/** A slip of the fingers, or a longer or shorter name for the same thing: `package_version` and `ver` for `version`. */
function meantBy(name: string, known: string[]): string | undefined {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
  const whole = words.join("_");
  return (
    nearest(whole, known)[0] ??
    words.findLast((word) => known.includes(word)) ??
    known.find((other) => whole !== "" && other.split("_").some((word) => word.startsWith(whole)))
  );
}

/** For programs. It only adds, and where a result has notes the news leads them too, since people read those. */
export function namedInOutput<Output>(output: Output, { names, note }: Unknown): Output {
  if (!isRecord(output)) return output;
  const { notes } = output;
  const noted = Array.isArray(notes) && allWorded("notes", [note, ...messagesIn({ ...output, notes }, "notes")]);
  return { ...output, ...noted, unknown_arguments: names };
}

/** A misspelt argument is often why a call fails, as when a required one is missing. */
export function namedInFailure(error: unknown, unknown: Unknown | undefined): unknown {
  if (!unknown || !(error instanceof Failure) || !["invalid_input", "not_found"].includes(error.code)) return error;
  return new Failure(error.code, joined(error.explanation, unknown.note), { rule: error.rule, cause: error });
}

function shapeOf(schema: z.core.$ZodType): z.core.$ZodShape | undefined {
  if (schema instanceof z.ZodObject) return schema.shape;
  return schema instanceof z.ZodPipe ? (shapeOf(schema.in) ?? shapeOf(schema.out)) : undefined;
}
