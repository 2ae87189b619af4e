import type { AssistantPart, ContentPart, Message, ToolMessage } from "./model.ts";

/**
 * A conversation in the order that every upstream takes: nothing empty, no two turns in a row from one side, and each
 * result directly after the message that made its call.
 */
export function tidyHistory(messages: readonly Message[]): Message[] {
  const tidy: Message[] = [];
  for (const message of messages) {
    const last = tidy.at(-1);
    if (message.role === "tool") {
      tidy.splice(placeOfResult(tidy, message), 0, { ...message, parts: message.parts.filter(isNotBlank) });
    } else if (message.role === "user") {
      const parts = message.parts.filter(isNotBlank);
      if (last?.role === "user") last.parts = last.parts.concat(parts);
      else if (parts.length > 0) tidy.push({ role: "user", parts });
    } else {
      const parts = message.parts.filter(isNotBlank);
      if (last?.role === "assistant") last.parts = last.parts.concat(parts);
      else if (parts.length > 0) tidy.push({ role: "assistant", parts });
    }
  }
  const isOnlyReasoning = ({ role, parts }: Message): boolean =>
    role === "assistant" && parts.every(({ type }) => type === "reasoning");
  return tidy.some(isOnlyReasoning) ? tidyHistory(tidy.filter((message) => !isOnlyReasoning(message))) : tidy;
}

function isNotBlank(part: ContentPart | AssistantPart): boolean {
  return part.type !== "text" || part.text.trim() !== "";
}

function placeOfResult(messages: readonly Message[], result: ToolMessage): number {
  const caller = messages.findLastIndex(({ parts }) =>
    parts.some((part) => part.type === "tool_call" && part.id === result.callId),
  );
  if (caller === -1) return messages.length;
  let place = caller + 1;
  while (messages[place]?.role === "tool") place++;
  return place;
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

export function textOf(parts: readonly (ContentPart | AssistantPart)[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n\n");
}
