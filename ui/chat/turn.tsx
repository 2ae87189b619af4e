import { useMutation } from "@tanstack/react-query";
import { RefreshCw, Undo2 } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import type { Turn } from "../../src/chat/protocol.ts";
import { problemOf } from "../api/http.ts";
import { money } from "../i18n/format.ts";
import { Button, CopyButton, IconButton } from "../kit/buttons.tsx";
import { Notice, ProblemNotice } from "../kit/notice.tsx";
import { Answer } from "./answer.tsx";
import { ClaimSummary } from "./claims.tsx";
import { KeyFactsList } from "./key-facts.tsx";
import { Question } from "./question.tsx";
import { stopReasons, text, warnings } from "./text.ts";

export interface TurnActions {
  conversationId: string;
  regenerate(turn: Turn): Promise<void>;
  correct(turn: Turn): Promise<void>;
  edit(turn: Turn, message: string): Promise<void>;
}

interface TurnProps {
  turn: Turn;
  isLast: boolean;
  /** The call of this turn whose evidence is open. */
  openCallId: string | undefined;
  actions: TurnActions;
}

/** Memoised: while an answer streams, the turns before it are not drawn again. */
export const TurnView = memo(function TurnView({ turn, isLast, openCallId, actions }: TurnProps): ReactNode {
  const isRunning = turn.stop_reason === null;
  const again = useMutation({ mutationFn: () => actions.regenerate(turn) });
  const [showsUnchecked, setShowsUnchecked] = useState(false);
  return (
    <article className="turn" aria-busy={isRunning}>
      {turn.corrects ? (
        <p className="correction-line">
          <Undo2 />
          {text.correction}
        </p>
      ) : (
        <Question message={turn.message} onEdit={isRunning ? undefined : (edited) => actions.edit(turn, edited)} />
      )}
      {turn.reasoning && (
        <details className="reasoning">
          <summary>{text.reasoning}</summary>
          <p className="as-typed">{turn.reasoning}</p>
        </details>
      )}
      <Answer
        turn={turn}
        conversationId={actions.conversationId}
        openCallId={openCallId}
        showsUnchecked={showsUnchecked}
      />
      {turn.warnings.map(({ code, message }) => (
        <Notice key={code} tone="warning">
          {warnings[code] ?? message}
        </Notice>
      ))}
      <Ending turn={turn} />
      <KeyFactsList all={turn.key_facts} />
      {!isRunning && turn.text && (
        <ClaimSummary turn={turn} showsUnchecked={showsUnchecked} onShowUnchecked={setShowsUnchecked}>
          {isLast && turn.claims.some(({ status }) => status === "contradicted") && (
            <CorrectionOffer onCorrect={() => actions.correct(turn)} />
          )}
        </ClaimSummary>
      )}
      {again.error && <ProblemNotice problem={problemOf(again.error)} />}
      <div className="turn-foot">
        {isRunning ? (
          <span className="working">{text.working}</span>
        ) : (
          <>
            {turn.text && <CopyButton text={turn.text} label={text.copyAnswer} />}
            {isLast && (
              <IconButton
                icon={RefreshCw}
                label={text.regenerate}
                disabled={again.isPending}
                onClick={() => again.mutate()}
              />
            )}
            <span className="turn-usage">{describeUsage(turn)}</span>
          </>
        )}
      </div>
    </article>
  );
});

function CorrectionOffer({ onCorrect }: { onCorrect(): Promise<void> }): ReactNode {
  const correction = useMutation({ mutationFn: onCorrect });
  return (
    <div className="correction-offer">
      <Button icon={Undo2} disabled={correction.isPending} onClick={() => correction.mutate()}>
        {text.correct}
      </Button>
      <span className="muted">{text.correctHint}</span>
      {correction.error && <ProblemNotice problem={problemOf(correction.error)} />}
    </div>
  );
}

function Ending({ turn: { stop_reason, error } }: { turn: Turn }): ReactNode {
  if (stop_reason === null || stop_reason === "done") return null;
  if (error === undefined)
    return <Notice tone={stop_reason === "cancelled" ? "info" : "warning"}>{stopReasons[stop_reason]}</Notice>;
  return (
    <Notice tone="danger" title={stopReasons[stop_reason]}>
      <span lang="en">{error.message}</span>
    </Notice>
  );
}

function describeUsage({ model, usage }: Turn): string {
  return [model, text.tokens(usage.input_tokens, usage.output_tokens), money(usage.cost)].join(" · ");
}
