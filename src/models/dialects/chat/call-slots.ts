import { asCount, asRecord, asText, type Json, parseRecord } from "../wire.ts";

export interface CallSlot {
  /** Its place among the calls of the reply. */
  position: number;
  id: string;
  name: string;
  arguments: string;
  /** Where Gemini puts the signature that it wants back. */
  extraContent?: unknown;
}

export interface CallSlots {
  readonly all: readonly CallSlot[];
  /** Files a piece of a call under the call that it belongs to. */
  add(piece: Json): { slot: CallSlot; isNew: boolean };
}

/** `index` alone does not tell calls apart: some servers leave it out, and some give every call index 0. */
export function callSlots(): CallSlots {
  const all: CallSlot[] = [];
  const byIndex = new Map<number | undefined, CallSlot>();

  return {
    all,
    add(piece) {
      const index = asCount(piece.index);
      const id = asText(piece.id);
      const { name, arguments: given } = asRecord(piece.function);
      const atIndex = byIndex.get(index);
      // Where calls share an index, a piece that repeats an id goes to that call.
      const known = id && atIndex && atIndex.id !== id ? all.find((slot) => slot.id === id) : atIndex;
      const text = typeof given === "object" && given !== null ? JSON.stringify(given) : asText(given);
      const isNew = known === undefined || (Boolean(name) && text.startsWith("{") && isWhole(known));
      const slot = known && !isNew ? known : { position: all.length, id, name: "", arguments: "" };
      if (isNew) all.push(slot);
      byIndex.set(index, slot);
      slot.name ||= asText(name);
      slot.arguments += text;
      if (piece.extra_content) Object.assign(slot, { extraContent: piece.extra_content });
      return { slot, isNew };
    },
  };
}

const isWhole = (slot: CallSlot): boolean => parseRecord(slot.arguments) !== undefined;
