/**
 * Errors, notes and warnings. Each has a code and values beside its English text, so that a program can tell them
 * apart and a page can word them in its own language. This file imports nothing, so that the parser can use it too.
 */

type Plain = string | number | boolean | null | undefined;
type Values = Readonly<Record<string, Plain | readonly Plain[]>>;

/** What JSON carries beside a text field, under that field's name with `_coded` added. */
export interface Coded {
  /** Such as "cve.unknown_id". Other programs rely on it, and on the names of its values. */
  code: string;
  /** Text, numbers, whole messages (a cause, a remedy), and lists of those. */
  values: Record<string, unknown>;
}

export interface Message extends Coded {
  text: string;
}

/** Wherever a wording takes free text, it may be given a message, which reaches it already worded. */
type Given<Value> = string extends Value
  ? Value | Message
  : Value extends readonly (infer Item)[]
    ? readonly Given<Item>[]
    : Value;

type Maker<Wording> = Wording extends () => string
  ? () => Message
  : Wording extends (values: infer Taken extends Values) => string
    ? (values: { [Name in keyof Taken]: Given<Taken[Name]> }) => Message
    : never;

/**
 * Turns the English wordings of an area into functions that make its messages, whose codes are "AREA.KEY".
 * A value is a fact, such as a name or a count, and never a piece of an English sentence. It is shown wherever the
 * text is, so it is cut and redacted before it gets here.
 */
export function defineMessages<Wordings extends Record<string, (values: never) => string>>(
  area: string,
  wordings: Wordings,
): { [Key in keyof Wordings]: Maker<Wordings[Key]> } {
  const makers = Object.entries(wordings).map(([key, wording]) => [
    key,
    (values: Coded["values"] = {}): Message => {
      const inEnglish = Object.entries(values).map(([name, value]) => [name, asText(value)]);
      return { code: `${area}.${key}`, values, text: wording(Object.fromEntries(inEnglish) as never) };
    },
  ]);
  return Object.fromEntries(makers);
}

function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  return typeof value === "object" && value !== null && "text" in value ? value.text : value;
}

const VERBATIM = "verbatim";

/** Text that is not ours to word: a system's or a source's own, or what an earlier release stored. */
export function verbatim(text: string): Message {
  return { code: VERBATIM, values: { text }, text };
}

/** Several messages that are read one after the other. */
export function joined(...parts: readonly Message[]): Message {
  const [only] = parts;
  if (only && parts.length === 1) return only;
  return { code: "joined", values: { parts }, text: parts.map(({ text }) => text).join(" ") };
}

type Worded<Field extends string, Text, Code> = Record<Field, Text> & Record<`${Field}_coded`, Code>;

/** A message as two fields of a result: `{ name, ...worded("reason", message) }`. */
export function worded<Field extends string>(field: Field, message: Message): Worded<Field, string, Coded> {
  return { [field]: message.text, [`${field}_coded`]: codedOf(message) } as Worded<Field, string, Coded>;
}

/** The same for a list, such as `notes`. The two lists are in the same order. */
export function allWorded<Field extends string>(
  field: Field,
  messages: readonly Message[],
): Worded<Field, string[], Coded[]> {
  const fields = { [field]: messages.map(({ text }) => text), [`${field}_coded`]: messages.map(codedOf) };
  return fields as Worded<Field, string[], Coded[]>;
}

function codedOf({ code, values }: Message): Coded {
  return { code, values };
}

type Holder<Field extends string, Text, Code> = Record<Field, Text> & Partial<Record<`${Field}_coded`, Code>>;

/** Undoes `worded`. What an earlier release stored or sent has only the text. */
export function messageIn<Field extends string>(holder: Holder<NoInfer<Field>, string, Coded>, field: Field): Message;
export function messageIn<Field extends string>(
  holder: Partial<Worded<NoInfer<Field>, string | null, Coded | null>>,
  field: Field,
): Message | undefined;
export function messageIn(holder: Record<string, unknown>, field: string): Message | undefined {
  const text = holder[field];
  return typeof text === "string" ? restored(text, holder[`${field}_coded`] as Coded | undefined) : undefined;
}

/** Undoes `allWorded`. */
export function messagesIn<Field extends string>(
  holder: Holder<NoInfer<Field>, readonly string[], readonly Coded[]>,
  field: Field,
): Message[] {
  const coded = holder[`${field}_coded`] as readonly Coded[] | undefined;
  const texts: readonly string[] = holder[field];
  return texts.map((text, index) => restored(text, coded?.[index]));
}

function restored(text: string, coded: Coded | undefined): Message {
  return coded ? { ...coded, text } : verbatim(text);
}
