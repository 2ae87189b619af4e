import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { ChatEvent, Conversation } from "../../src/chat/protocol.ts";
import { cache } from "../api/cache.ts";
import { eventBatches } from "../api/events.ts";
import { json, problemOf, request } from "../api/http.ts";
import { applyEvent } from "./apply-event.ts";
import { changeTurns, conversationPath, refreshList } from "./conversations.ts";

const RECONNECT_MS = 1000;
/** Pieces that arrive faster than this are drawn together. */
const DRAW_EVERY_MS = 40;

interface Followed {
  query: UseQueryResult<Conversation>;
  isRunning: boolean;
  isReconnecting: boolean;
}

/** A conversation, kept up to date for as long as its last turn runs. */
export function useConversation(id: string): Followed {
  const query = useQuery({
    queryKey: [conversationPath(id)],
    queryFn: ({ signal }) => json<Conversation>(conversationPath(id), { signal }),
    // A fetch during a run could land between two events, and their text would then be added twice or not at all.
    enabled: ({ state }) => runningTurn(state.data) === undefined,
    // Each return to the tab, and the end of each run, brings what changed elsewhere: a title, or another tab's turns.
    staleTime: 0,
  });
  const [isReconnecting, setReconnecting] = useState(false);
  const turnId = runningTurn(query.data);
  useEffect(() => {
    if (turnId === undefined) return;
    const leaving = new AbortController();
    void follow(id, leaving.signal, setReconnecting);
    return () => leaving.abort();
  }, [id, turnId]);
  return { query, isRunning: turnId !== undefined, isReconnecting: turnId !== undefined && isReconnecting };
}

function runningTurn(conversation: Conversation | undefined): string | undefined {
  const last = conversation?.turns.at(-1);
  return last?.stop_reason === null ? last.id : undefined;
}

/** Each connection opens with the whole turn so far, so one that breaks loses nothing. */
async function follow(id: string, signal: AbortSignal, setReconnecting: (is: boolean) => void): Promise<void> {
  while (!signal.aborted) {
    try {
      const response = await request(`${conversationPath(id)}/stream`, { signal });
      setReconnecting(false);
      for await (const events of eventBatches<ChatEvent>(response)) {
        if (signal.aborted) return;
        changeTurns(id, (turns) => events.reduce(applyEvent, turns));
        if (events.some(({ type }) => type === "done")) return await refreshList();
        await pause(DRAW_EVERY_MS);
      }
    } catch (error) {
      const { code } = problemOf(error);
      if (code === "not_found" || code === "unauthorized")
        return await cache.resetQueries({ queryKey: [conversationPath(id)] });
    }
    if (!signal.aborted) setReconnecting(true);
    await pause(RECONNECT_MS);
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
