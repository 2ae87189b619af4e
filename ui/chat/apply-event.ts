import type { ChatEvent, Turn } from "../../src/chat/protocol.ts";

/** A conversation's turns after an event of its last one. Earlier turns keep their identity, so none is drawn again. */
export function applyEvent(turns: readonly Turn[], event: ChatEvent): Turn[] {
  if (event.type === "turn" || event.type === "done") {
    return [...turns.filter(({ id }) => id !== event.turn.id), event.turn];
  }
  const last = turns.at(-1);
  // The answer to "stop" holds the whole turn, and may overtake the stream's last pieces.
  return last?.stop_reason === null ? [...turns.slice(0, -1), grow(last, event)] : [...turns];
}

function grow(turn: Turn, event: Exclude<ChatEvent, { turn: Turn }>): Turn {
  switch (event.type) {
    case "text":
    case "reasoning":
      return { ...turn, [event.type]: turn[event.type] + event.delta };
    case "tool_start":
      return { ...turn, tool_calls: [...turn.tool_calls, event.call] };
    case "tool_end":
      return { ...turn, tool_calls: turn.tool_calls.map((call) => (call.id === event.call.id ? event.call : call)) };
    case "warning":
      return { ...turn, warnings: [...turn.warnings, event.warning] };
    case "usage":
      return { ...turn, usage: event.usage };
  }
}
