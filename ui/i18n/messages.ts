import type { Coded } from "../../src/core/message.ts";
import type { Wordings } from "./es/area.ts";

export interface Passage {
  text: string;
  /** Whether it is still in the server's English, which a screen reader has to be told. */
  isEnglish: boolean;
}

let loaded: Wordings = new Map();

/** A chunk of its own, so that an English page does not pay for it. If it fails to arrive, messages stay in English. */
export async function loadSpanish(): Promise<void> {
  loaded = (await import("./es/wordings.ts").catch(() => undefined))?.SPANISH ?? loaded;
}

/** A message of the server in the page's language, with a passage for each part of a joined one. */
export function passagesOf(text: string, coded: Coded | null | undefined, wordings = loaded): Passage[] {
  const inEnglish = [{ text, isEnglish: true }];
  if (!coded) return inEnglish;
  const nested = (value: unknown): Passage[] => (isMessage(value) ? passagesOf(value.text, value, wordings) : []);
  const asText = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(asText);
    return isMessage(value) ? textOf(nested(value)) : value;
  };
  const { code, values } = coded;
  if (code === "joined" && Array.isArray(values.parts)) return values.parts.flatMap(nested);
  const wording = wordings.get(code);
  if (wording === undefined) return inEnglish;
  try {
    const given = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, asText(value)]));
    return [{ text: wording(given as never), isEnglish: false }];
  } catch {
    // A conversation may hold a message from before its wording took another value.
    return inEnglish;
  }
}

export function textOf(passages: Passage[]): string {
  return passages.map(({ text }) => text).join(" ");
}

function isMessage(value: unknown): value is Coded & { text: string } {
  return typeof value === "object" && value !== null && "text" in value;
}
