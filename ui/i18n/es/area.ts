import type { Message } from "../../../src/core/message.ts";

type AsText<Value> = Value extends Message ? string : Value extends readonly (infer Item)[] ? AsText<Item>[] : Value;

type Wording<Maker> = Maker extends () => Message
  ? () => string
  : Maker extends (values: infer Values) => Message
    ? (values: { [Name in keyof Values]: AsText<Values[Name]> }) => string
    : never;

/** Wordings of the server's messages, by code. Nested messages reach a wording as text. */
export type Wordings = ReadonlyMap<string, (values: never) => string>;

export type Area = [code: string, wording: (values: never) => string][];

/** Wordings for some of a `messages.ts`. One whose key or values the English does not have does not compile. */
export function area<Makers>(name: string, wordings: { [Key in keyof Makers]?: Wording<Makers[Key]> }): Area {
  return (Object.entries(wordings) as Area).map(([key, wording]) => [`${name}.${key}`, wording]);
}
