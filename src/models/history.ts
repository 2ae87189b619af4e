import type { AssistantPart, ContentPart, Message } from "./model.ts";

type Part = ContentPart | AssistantPart;

/**
 * A conversation in the order that every upstream takes: nothing empty, no two turns in a row from one side, and each
 * result directly after the message that made its call.
 */
export function tidyHistory(messages: readonly Message[]): Message[] {
  const turns: Turn[] = [];
  const turnOfCall = new Map<string, Turn>();
  for (const message of merged(messages)) {
    const caller = message.role === "tool" ? turnOfCall.get(message.callId) : undefined;
    const turn = caller ?? [];
    if (!caller) turns.push(turn);
    turn.push(message);
    for (const part of message.parts) if (part.type === "tool_call") turnOfCall.set(part.id, turn);
  }
  // Reasoning with neither text nor a call is an empty message to most upstreams.
  const isSpoken = ({ role, parts }: Message): boolean =>
    role !== "assistant" || parts.some(({ type }) => type !== "reasoning");
  return merged(turns.flat().filter(isSpoken));
}

/** A message, and the results of its calls. */
type Turn = Message[];

/** Copies, without blank text, and with each run of messages from one side made into one. */
function merged(messages: readonly Message[]): Message[] {
  const result: Message[] = [];
  for (const message of messages) {
    const parts = message.parts.filter((part) => part.type !== "text" || part.text.trim() !== "");
    if (message.role !== "tool" && parts.length === 0) continue;
    if (message.role === "tool" || result.at(-1)?.role !== message.role) result.push({ ...message, parts: [] });
    const target: Part[] = result.at(-1)?.parts ?? [];
    for (const part of parts) target.push(wellFormed(part));
  }
  return result;
}

/** Half a surrogate pair, as a search engine's cut excerpt can hold, makes servers refuse the whole request as bad JSON. */
function wellFormed(part: Part): Part {
  return part.type === "text" && /\p{Cs}/u.test(part.text)
    ? { ...part, text: part.text.replace(/\p{Cs}/gu, "\ufffd") }
    : part;
}

/** Adds a piece of a streamed reply to the parts so far. */
export function appendPiece(parts: AssistantPart[], piece: AssistantPart): void {
  const last = parts.at(-1);
  if (piece.type === "text" && last?.type === "text") {
    last.text += piece.text;
  } else if (piece.type === "reasoning" && last?.type === "reasoning" && last.seal === undefined) {
    last.text += piece.text;
    if (piece.seal) last.seal = piece.seal;
  } else {
    parts.push({ ...piece });
  }
}

export function textOf(parts: readonly Part[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n\n");
}
