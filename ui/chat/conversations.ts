/** The requests that change a conversation. The server owns the history; the cache only mirrors it. */
import type {
  ChatEvent,
  Conversation,
  ConversationSummary,
  NewMessage,
  Regeneration,
  ToolCall,
  Turn,
} from "../../src/chat/protocol.ts";
import { cache } from "../api/cache.ts";
import { eventBatches } from "../api/events.ts";
import { json, path, request, unreachable } from "../api/http.ts";
import { visible } from "../i18n/format.ts";
import { webAddress } from "../kit/links.tsx";
import { applyEvent } from "./apply-event.ts";

export const LIST_PATH = "/chat/conversations";

export type Outgoing = Omit<NewMessage, "stream">;

export function conversationPath(id: string): string {
  return path`/chat/conversations/${id}`;
}

export async function createConversation(): Promise<string> {
  const summary = await json<ConversationSummary>(LIST_PATH, { body: {} });
  cache.setQueryData<Conversation>([conversationPath(summary.id)], { ...summary, turns: [] });
  return summary.id;
}

export async function sendMessage(id: string, message: Outgoing): Promise<void> {
  await startTurn(id, "/messages", message, message.replace);
}

export async function regenerate(id: string, turnId: string, options: Omit<Regeneration, "stream">): Promise<void> {
  await startTurn(id, path`/turns/${turnId}/regenerate`, options, turnId);
}

export async function correct(id: string, turnId: string, options: Omit<Regeneration, "stream">): Promise<void> {
  await startTurn(id, path`/turns/${turnId}/correct`, options, undefined);
}

/** Reads only the opening event. The page then follows the run just as it does after a reload. */
async function startTurn(id: string, route: string, body: object, replaced: string | undefined): Promise<void> {
  const response = await request(conversationPath(id) + route, { body: { ...body, stream: true } });
  for await (const events of eventBatches<ChatEvent>(response)) {
    // A fetch that began before this turn would come back without it.
    await cache.cancelQueries({ queryKey: [conversationPath(id)] });
    changeTurns(id, (turns) => events.reduce(applyEvent, before(turns, replaced)));
    void refreshList();
    return;
  }
  throw unreachable();
}

function before(turns: Turn[], turnId: string | undefined): Turn[] {
  const index = turns.findIndex(({ id }) => id === turnId);
  return index === -1 ? turns : turns.slice(0, index);
}

export async function stopTurn(id: string): Promise<void> {
  const turn = await json<Turn>(`${conversationPath(id)}/stop`, { body: {} });
  changeTurns(id, (turns) => applyEvent(turns, { type: "done", turn }));
  await refreshList();
}

export async function renameConversation(id: string, title: string): Promise<void> {
  const summary = await json<ConversationSummary>(conversationPath(id), { method: "PATCH", body: { title } });
  change(id, (conversation) => ({ ...conversation, title: summary.title }));
  await refreshList();
}

export async function deleteConversation(id: string): Promise<void> {
  await request(conversationPath(id), { method: "DELETE" });
  await refreshList();
}

export function changeTurns(id: string, next: (turns: Turn[]) => Turn[]): void {
  change(id, (conversation) => ({ ...conversation, turns: next(conversation.turns) }));
}

function change(id: string, next: (conversation: Conversation) => Conversation): void {
  cache.setQueryData<Conversation>([conversationPath(id)], (conversation) => conversation && next(conversation));
}

export async function refreshList(): Promise<void> {
  await cache.invalidateQueries({ queryKey: [LIST_PATH] });
}

/** Whether the user typed this address or a tool's result granted it. A model could put secrets in any other. */
export function isGranted(id: string, href: string): boolean {
  const url = webAddress(href);
  if (url === undefined) return false;
  url.hash = "";
  return turnsOf(id).some(({ links }) => links.includes(url.href));
}

/** A call's target for people: the model names an attachment by its id. */
export function readableTarget(id: string, { target }: ToolCall): string {
  const files = turnsOf(id).flatMap(({ message }) => message.files);
  return visible(files.reduce((shown, file) => shown.replace(file.id, () => file.name), target));
}

/** Read when needed, and not passed down, so that a new turn does not make the earlier ones draw again. */
function turnsOf(id: string): Turn[] {
  return cache.getQueryData<Conversation>([conversationPath(id)])?.turns ?? [];
}
