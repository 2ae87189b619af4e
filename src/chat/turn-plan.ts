/** What each kind of request makes of a conversation's turns. */
import { correctionRequest } from "../claims/correction.ts";
import { invalidInput, notFound } from "../core/problem.ts";
import { messages } from "./messages.ts";
import type { NewMessage, Regeneration, Turn } from "./protocol.ts";
import type { ChatMessage } from "./transcript.ts";

export interface TurnPlan {
  /** The turns from here on are replaced. */
  position: number;
  message: ChatMessage;
  model: string | undefined;
  corrects: string | null;
}

export type Message = Omit<NewMessage, "stream">;
export type Changes = Omit<Regeneration, "stream">;

export function planMessage(turns: readonly Turn[], { replace, model, ...message }: Message): TurnPlan {
  const position = replace === undefined ? turns.length : find(replace, turns).position;
  if (turns[position]?.corrects) throw invalidInput(messages.correction_not_editable());
  return { position, message, model, corrects: null };
}

export function planRegeneration(turns: readonly Turn[], turnId: string, changes: Changes): TurnPlan {
  const { turn, position } = find(turnId, turns);
  const { message, corrects } = turn;
  const { web = message.web, cve = message.cve, model } = changes;
  if (corrects) return planCorrection(turns.slice(0, position), corrects, { web, cve, model });
  const file_ids = message.files.map((file) => file.id);
  return planMessage(turns, { text: message.text, web, cve, model, file_ids, replace: turnId });
}

/** Nothing of the request reaches the model. A switch may be turned off, but only a typed message turns one on. */
export function planCorrection(turns: readonly Turn[], turnId: string, changes: Changes): TurnPlan {
  const { turn, position } = find(turnId, turns);
  if (position < turns.length - 1) throw invalidInput(messages.correction_not_last());
  const request = correctionRequest(turn);
  if (request === undefined) throw invalidInput(messages.nothing_to_correct());
  const { web = true, cve = true, model } = changes;
  const question = turns.findLast(({ corrects }) => corrects === null)?.message.text ?? "";
  const switches = { web: web && turn.message.web, cve: cve && turn.message.cve };
  return {
    position: turns.length,
    message: { text: "", correction: { request, question }, ...switches, file_ids: [] },
    model,
    corrects: turnId,
  };
}

function find(turnId: string, turns: readonly Turn[]): { turn: Turn; position: number } {
  const position = turns.findIndex(({ id }) => id === turnId);
  const turn = turns[position];
  if (!turn) throw notFound(messages.no_such_turn());
  return { turn, position };
}
