import { asCount, asRecord, asText, type Json, newId, parseRecord } from "../wire.ts";

export interface CallSlot {
  /** Its place among the calls of the reply. */
  position: number;
  /** The upstream's id, which may be empty or another call's too. */
  givenId: string;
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

  function continued(index: number | undefined, givenId: string, name: string, text: string): CallSlot | undefined {
    const atIndex = byIndex.get(index);
    if (!atIndex) return undefined;
    const byId = givenId === "" || givenId === atIndex.givenId ? atIndex : all.find((slot) => slot.givenId === givenId);
    if (name === "") return byId ?? atIndex;
    if (!byId) return undefined;
    const isAnotherTool = byId.name !== "" && byId.name !== name;
    const startsOver = text.startsWith("{") && parseRecord(byId.arguments) !== undefined;
    return isAnotherTool || startsOver ? undefined : byId;
  }

  function opened(givenId: string): CallSlot {
    const isUsable = givenId !== "" && !all.some(({ id }) => id === givenId);
    const slot = { position: all.length, givenId, id: isUsable ? givenId : newId("call_"), name: "", arguments: "" };
    all.push(slot);
    return slot;
  }

  return {
    all,
    add(piece) {
      const index = asCount(piece.index);
      const { name, arguments: given } = asRecord(piece.function);
      const text = typeof given === "object" && given !== null ? JSON.stringify(given) : asText(given);
      const known = continued(index, asText(piece.id), asText(name), text);
      const slot = known ?? opened(asText(piece.id));
      byIndex.set(index, slot);
      slot.name ||= asText(name);
      slot.arguments += text;
      slot.extraContent ??= piece.extra_content ?? undefined;
      return { slot, isNew: known === undefined };
    },
  };
}
