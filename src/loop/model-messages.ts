import { tryParseJson } from "../core/json.ts";
import type { AssistantMessage, AssistantPart, Message } from "../models/model.ts";
import type { Exchange, Step, Transcript } from "./transcript.ts";

/** Some chat templates refuse a user's message that does not follow an assistant's. */
const NO_ANSWER: AssistantMessage = {
  role: "assistant",
  parts: [{ type: "text", text: "(This turn ended before an answer.)" }],
};

/** A transcript as a model takes it. Every call has one result, and an id that no other call has. */
export function toMessages(transcript: Transcript): Message[] {
  const usedIds = new Set<string>();
  return transcript.flatMap((exchange, index) => {
    const messages = [userMessage(exchange), ...exchange.steps.flatMap((step) => stepMessages(step, usedIds))];
    const isEarlier = index < transcript.length - 1;
    return isEarlier && messages.at(-1)?.role !== "assistant" ? [...messages, NO_ANSWER] : messages;
  });
}

export function replyText({ parts }: AssistantMessage): string {
  return parts.map((part) => (part.type === "text" ? part.text : "")).join("");
}

function userMessage({ message: { text, supplement, correction } }: Exchange): Message {
  const passages = [text, supplement, correction?.request].filter(Boolean);
  return { role: "user", parts: [{ type: "text", text: passages.join("\n\n") }] };
}

function stepMessages({ reply, calls }: Step, usedIds: Set<string>): Message[] {
  if (calls.length === 0 && replyText(reply).trim() === "") return [];
  const parts: AssistantPart[] = [];
  const results: Message[] = [];
  for (const part of reply.parts) {
    if (part.type !== "tool_call") {
      parts.push(part);
      continue;
    }
    const call = calls[results.length];
    if (!call) continue;
    const callId = usedIds.has(part.id) ? call.id : part.id;
    usedIds.add(callId);
    // Servers parse the arguments in a history, and fail the whole request over broken ones.
    parts.push({ ...part, id: callId, arguments: tryParseJson(part.arguments) ? part.arguments : "{}" });
    const { text, problem } = call.result;
    results.push({ role: "tool", callId, parts: [{ type: "text", text }], isError: problem !== null });
  }
  return [{ role: "assistant", parts }, ...results];
}
