import type { Message } from "../core/message.ts";
import { redactCredentials } from "./credentials.ts";
import { label } from "./label.ts";

const MAX_ITEMS_OF_A_CUT_LIST = 20;

/** Outside text for a field of the report, where a credential's value must never stand. */
export function shown(text: string): string {
  return label(redactCredentials(label(text, 20_000)));
}

/** The same for a message. Values are parts of its text, so they need cutting or redacting only where that does. */
export function shownMessage(message: Message): Message {
  const text = shown(message.text);
  if (text === message.text) return message;
  const values = Object.entries(message.values).map(([name, value]) => [name, shownValue(value)]);
  return { code: message.code, values: Object.fromEntries(values), text };
}

function shownValue(value: unknown): unknown {
  if (typeof value === "string") return shown(value);
  if (Array.isArray(value)) return value.slice(0, MAX_ITEMS_OF_A_CUT_LIST).map(shownValue);
  return typeof value === "object" && value !== null ? shownMessage(value as Message) : value;
}
