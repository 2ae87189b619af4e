import { Ban, ChevronRight, CircleAlert } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { ToolCall, Turn } from "../../src/chat/protocol.ts";
import { EvidenceLink } from "../evidence/link.tsx";
import { toolLook } from "../evidence/tools.ts";
import { duration } from "../i18n/format.ts";
import { OutcomeBadge } from "../kit/outcome.tsx";
import { Spinner } from "../kit/states.tsx";
import { problemTitles } from "../kit/text.ts";
import { withEdges } from "../markdown/marks.ts";
import { renderMarkdown } from "../markdown/render.tsx";
import { ClaimMark, UncheckedMark } from "./claims.tsx";
import { isGranted, readableTarget } from "./conversations.ts";

interface AnswerProps {
  turn: Turn;
  conversationId: string;
  openCallId: string | undefined;
  showsUnchecked: boolean;
}

/** The model's text, with each group of calls at the place where it was made. */
export function Answer({ turn, conversationId, openCallId, showsUnchecked }: AnswerProps): ReactNode {
  const cuts = [...new Set([0, ...turn.tool_calls.map(({ at }) => at)])];
  return cuts.map((start, index) => {
    const calls = turn.tool_calls.filter(({ at }) => at === start);
    return (
      <Fragment key={start}>
        {calls.length > 0 && (
          <ul className="calls">
            {calls.map((call) => (
              <Call
                key={call.id}
                call={call}
                target={readableTarget(conversationId, call)}
                isOpen={call.id === openCallId}
              />
            ))}
          </ul>
        )}
        <Passage
          turn={turn}
          start={start}
          end={cuts[index + 1]}
          conversationId={conversationId}
          showsUnchecked={showsUnchecked}
        />
      </Fragment>
    );
  });
}

interface PassageProps {
  turn: Turn;
  start: number;
  end: number | undefined;
  conversationId: string;
  showsUnchecked: boolean;
}

function Passage({
  turn: { text, claims, unchecked },
  start,
  end,
  conversationId,
  showsUnchecked,
}: PassageProps): ReactNode {
  const source = text.slice(start, end);
  if (source.trim() === "") return null;
  const marked = [...claims, ...((showsUnchecked && unchecked) || [])];
  const ranges = marked.map((value) => ({ start: value.start - start, end: value.end - start }));
  return (
    <div className="prose">
      {renderMarkdown(withEdges(source, ranges), {
        breaks: true,
        mayLink: (href) => isGranted(conversationId, href),
        mark({ range, ...piece }) {
          const claim = claims[range];
          return claim ? <ClaimMark claim={claim} {...piece} /> : <UncheckedMark {...piece} />;
        },
      })}
    </div>
  );
}

function Call({ call, target, isOpen }: { call: ToolCall; target: string; isOpen: boolean }): ReactNode {
  const { label, Icon } = toolLook(call.name);
  const Failed = call.error?.code === "refused" ? Ban : CircleAlert;
  return (
    <li>
      <EvidenceLink id={call.id} className={call.error ? "call failed" : "call"} aria-current={isOpen}>
        {call.ms === null ? <Spinner /> : call.error ? <Failed /> : <Icon />}
        <span className="call-name">{label}</span>
        <span className="call-target clip" title={target}>
          {target}
        </span>
        {call.error && <span className="call-problem">{problemTitles[call.error.code]}</span>}
        {call.outcome && <OutcomeBadge is={call.outcome.is} />}
        {call.ms !== null && <span className="call-time">{duration(call.ms)}</span>}
        <ChevronRight />
      </EvidenceLink>
    </li>
  );
}
