import * as z from "zod";
import type { Chat, Sender } from "../../chat/chat.ts";
import type { LiveTurn } from "../../chat/live-turn.ts";
import {
  Conversation,
  ConversationList,
  ConversationQuery,
  ConversationSummary,
  Correction,
  Evidence,
  NewMessage,
  Regeneration,
  Renaming,
  Turn,
} from "../../chat/protocol.ts";
import { parseInput } from "../../core/input.ts";
import { folded } from "../../core/text.ts";
import { chatStream } from "../chat-stream.ts";
import { type Call, jsonResponse, type Route } from "../route.ts";

const Deleted = z.object({ id: z.string(), deleted: z.literal(true) });

export function chatRoutes({ chat }: { chat: Chat }): Route[] {
  return [...conversationRoutes(chat), ...turnRoutes(chat)];
}

function conversationRoutes(chat: Chat): Route[] {
  return [
    {
      method: "POST",
      path: "/chat/conversations",
      summary: "Start a conversation",
      response: ConversationSummary,
      handle: async ({ principal }) => jsonResponse(await chat.create(principal.userId)),
    },
    {
      method: "GET",
      path: "/chat/conversations",
      summary: "List or search your conversations, newest first",
      query: ConversationQuery,
      response: ConversationList,
      handle: async ({ principal, http }) =>
        jsonResponse(await chat.list(principal.userId, parseInput(ConversationQuery, http.req.query()))),
    },
    {
      method: "GET",
      path: "/chat/conversations/:id",
      summary: "A conversation with its turns",
      response: Conversation,
      handle: async ({ principal, param }) => jsonResponse(await chat.read(principal.userId, param("id"))),
    },
    {
      method: "PATCH",
      path: "/chat/conversations/:id",
      summary: "Rename a conversation",
      body: Renaming,
      response: ConversationSummary,
      async handle({ principal, param, json }) {
        const { title } = parseInput(Renaming, await json());
        return jsonResponse(await chat.rename(principal.userId, param("id"), title));
      },
    },
    {
      method: "DELETE",
      path: "/chat/conversations/:id",
      summary: "Delete a conversation and its attachments",
      response: Deleted,
      async handle({ principal, param }) {
        await chat.delete(principal.userId, param("id"));
        return jsonResponse({ id: param("id"), deleted: true });
      },
    },
    {
      method: "GET",
      path: "/chat/conversations/:id/export",
      summary: "A conversation as Markdown, with its sources",
      response: ["text/markdown"],
      async handle({ principal, param }) {
        const { title, markdown } = await chat.export(principal.userId, param("id"));
        const name =
          folded(title)
            .match(/[a-z0-9]+/g)
            ?.join("-") ?? "conversation";
        return new Response(markdown, {
          headers: {
            "content-type": "text/markdown; charset=utf-8",
            "content-disposition": `attachment; filename="${name}.md"`,
          },
        });
      },
    },
    {
      method: "GET",
      path: "/chat/conversations/:id/evidence/:call_id",
      summary: "The input and typed output of one tool call",
      response: Evidence,
      handle: async ({ principal, param }) =>
        jsonResponse(await chat.evidence(principal.userId, param("id"), param("call_id"))),
    },
  ];
}

function turnRoutes(chat: Chat): Route[] {
  return [
    {
      method: "POST",
      path: "/chat/conversations/:id/messages",
      summary: "Send or edit a message. With `stream`, the answer is server-sent events",
      body: NewMessage,
      response: Turn,
      mayStream: true,
      async handle(call) {
        const { stream, ...message } = parseInput(NewMessage, await call.json());
        return answer(await chat.send(senderOf(call), call.param("id"), message), stream, call);
      },
    },
    {
      method: "POST",
      path: "/chat/conversations/:id/turns/:turn_id/regenerate",
      summary: "Answer a message again, in place of its turn and the later ones",
      body: Regeneration,
      response: Turn,
      mayStream: true,
      async handle(call) {
        const { stream, ...changes } = parseInput(Regeneration, await call.json());
        const live = await chat.regenerate(senderOf(call), call.param("id"), call.param("turn_id"), changes);
        return answer(live, stream, call);
      },
    },
    {
      method: "POST",
      path: "/chat/conversations/:id/turns/:turn_id/correct",
      summary: "Send the last turn's contradicted claims back to the model. The corrected answer is a new turn",
      body: Correction,
      response: Turn,
      mayStream: true,
      async handle(call) {
        const { stream, ...changes } = parseInput(Correction, await call.json());
        const live = await chat.correct(senderOf(call), call.param("id"), call.param("turn_id"), changes);
        return answer(live, stream, call);
      },
    },
    {
      method: "GET",
      path: "/chat/conversations/:id/stream",
      summary: "Follow the last turn from where it stands",
      response: ["text/event-stream"],
      handle: async ({ principal, param, signal }) =>
        chatStream(await chat.follow(principal.userId, param("id"), signal)),
    },
    {
      method: "POST",
      path: "/chat/conversations/:id/stop",
      summary: "Stop the running turn, and keep what it has done",
      response: Turn,
      handle: async ({ principal, param }) => jsonResponse(await chat.stop(principal.userId, param("id"))),
    },
  ];
}

function senderOf({ principal: { userId, keyId } }: Call): Sender {
  return { userId, keyId };
}

async function answer(live: LiveTurn, stream: boolean, { signal }: Call): Promise<Response> {
  return stream ? chatStream(live.follow(signal)) : jsonResponse(await live.ended);
}
