import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useState } from "react";
import { Link, useLocation } from "wouter";
import type { ConversationList as List } from "../../src/chat/protocol.ts";
import { json, nextOffset, path, queryString } from "../api/http.ts";
import { Button } from "../kit/buttons.tsx";
import { Spinner } from "../kit/states.tsx";
import { common } from "../kit/text.ts";
import { LIST_PATH } from "./conversations.ts";
import { text } from "./text.ts";

const TYPING_PAUSE_MS = 200;
const WHILE_RUNNING_MS = 5000;
const DAY_MS = 86_400_000;

export function ConversationList({ onLeave }: { onLeave?(): void }): ReactNode {
  const [location] = useLocation();
  const [typed, setTyped] = useState("");
  const words = useSettled(typed.trim());
  const list = useInfiniteQuery({
    queryKey: [LIST_PATH, words],
    queryFn: ({ pageParam, signal }) =>
      json<List>(LIST_PATH + queryString({ q: words, offset: pageParam }), { signal }),
    initialPageParam: 0,
    getNextPageParam: nextOffset,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.pages[0]?.data.some(({ running }) => running) && WHILE_RUNNING_MS,
  });
  const conversations = list.data?.pages.flatMap(({ data }) => data) ?? [];
  const periods = conversations.map(({ updated_at }) => periodOf(updated_at));

  return (
    <>
      <search className="sidebar-search" aria-label={text.conversations}>
        <Search />
        <input
          type="search"
          aria-label={text.searchConversations}
          placeholder={text.searchConversations}
          maxLength={200}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </search>
      <div className="conversations">
        {list.isError && <p>{text.listFailed}</p>}
        {list.isSuccess && conversations.length === 0 && <p>{words ? text.noMatch : text.noConversations}</p>}
        {conversations.map(({ id, title, match, running }, index) => (
          <Fragment key={id}>
            {periods[index] !== periods[index - 1] && <p className="period">{periods[index]}</p>}
            <Link href={path`/c/${id}`} aria-current={location === `/c/${id}` ? "page" : undefined} onClick={onLeave}>
              <span className="clip">{title}</span>
              {running && <Spinner />}
              {match && match !== title && <small>{match}</small>}
            </Link>
          </Fragment>
        ))}
        {list.hasNextPage && (
          <Button look="quiet" onClick={() => list.fetchNextPage()}>
            {common.loadMore}
          </Button>
        )}
      </div>
    </>
  );
}

function useSettled(typed: string): string {
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled;
}

function periodOf(time: string): string {
  const beforeToday = new Date().setHours(0, 0, 0, 0) - Date.parse(time);
  if (beforeToday <= 0) return text.today;
  return beforeToday < 7 * DAY_MS ? text.thisWeek : text.earlier;
}
