import { useMutation } from "@tanstack/react-query";
import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Conversation } from "../../src/chat/protocol.ts";
import { problemOf } from "../api/http.ts";
import { EvidencePanel } from "../evidence/panel.tsx";
import { IconButton } from "../kit/buttons.tsx";
import { useAddressFields } from "../kit/form.tsx";
import { Page } from "../kit/layout.tsx";
import { Notice, ProblemNotice } from "../kit/notice.tsx";
import { Loaded } from "../kit/states.tsx";
import { Composer } from "./composer.tsx";
import { ConversationHead } from "./conversation-head.tsx";
import { correct, type Outgoing, readableTarget, regenerate, sendMessage, stopTurn } from "./conversations.ts";
import { text } from "./text.ts";
import { type TurnActions, TurnView } from "./turn.tsx";
import { useConversation } from "./use-conversation.ts";
import { useOptions } from "./use-options.ts";
import { useStickToEnd } from "./use-stick-to-end.ts";

export default function ConversationPage({ id }: { id: string }): ReactNode {
  const { query, ...state } = useConversation(id);
  const isGone = query.error !== null && problemOf(query.error).code === "not_found";
  if (query.data && !isGone) return <Thread conversation={query.data} {...state} />;
  return (
    <Page title={text.conversation}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}

interface ThreadProps {
  conversation: Conversation;
  isRunning: boolean;
  isReconnecting: boolean;
}

function Thread({ conversation, isRunning, isReconnecting }: ThreadProps): ReactNode {
  const { id, turns } = conversation;
  const [options, setOptions] = useOptions(turns.at(-1));
  const { scroller, content, isAtEnd, goToEnd } = useStickToEnd();
  const stop = useMutation({ mutationFn: () => stopTurn(id) });
  const { evidence: openId } = useAddressFields();
  const openTurn = openId ? turns.find(({ tool_calls }) => tool_calls.some((call) => call.id === openId)) : undefined;
  const openCall = openTurn?.tool_calls.find((call) => call.id === openId);

  // Read when an action is taken, so that flipping a switch does not draw every turn again.
  const latest = useRef(options);
  useEffect(() => {
    latest.current = options;
  });
  const actions = useMemo<TurnActions>(
    () => ({
      conversationId: id,
      regenerate: (turn) => regenerate(id, turn.id, latest.current).then(goToEnd),
      correct: (turn) => correct(id, turn.id, latest.current).then(goToEnd),
      edit(turn, edited) {
        const file_ids = turn.message.files.map((file) => file.id);
        return sendMessage(id, { ...latest.current, text: edited, file_ids, replace: turn.id }).then(goToEnd);
      },
    }),
    [id, goToEnd],
  );
  const send = (message: Outgoing): Promise<void> => sendMessage(id, message).then(goToEnd);

  return (
    <div className="chat">
      <div className="thread">
        <ConversationHead id={id} title={conversation.title || turns[0]?.message.text || text.newChat} />
        <div className="turns" ref={scroller}>
          <div ref={content}>
            {turns.map((turn) => (
              <TurnView
                key={turn.id}
                turn={turn}
                isLast={turn === turns.at(-1)}
                openCallId={turn === openTurn ? openId : undefined}
                actions={actions}
              />
            ))}
          </div>
        </div>
        <div className="thread-foot">
          {!isAtEnd && <IconButton className="to-latest" icon={ArrowDown} label={text.toLatest} onClick={goToEnd} />}
          {isReconnecting && <Notice tone="warning">{text.reconnecting}</Notice>}
          {isRunning && stop.error && <ProblemNotice problem={problemOf(stop.error)} />}
          <Composer
            draftKey={id}
            options={options}
            onOptions={setOptions}
            onSend={send}
            onStop={isRunning ? () => stop.mutate() : undefined}
          />
          <p className="unseen" role="status">
            {isRunning ? text.working : text.answered}
          </p>
        </div>
      </div>
      {openCall && (
        <EvidencePanel
          conversationId={id}
          call={{ ...openCall, target: readableTarget(id, openCall) }}
          onClose={() => navigate(location.pathname, { replace: true })}
        />
      )}
    </div>
  );
}
