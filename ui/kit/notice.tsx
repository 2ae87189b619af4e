import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Coded } from "../../src/core/message.ts";
import type { Problem } from "../../src/core/problem.ts";
import { phraseFor } from "../i18n/language.ts";
import { Button } from "./buttons.tsx";
import { ServerMessage } from "./message.tsx";
import { ruleMeanings } from "./rules.ts";
import { common, problemTitles } from "./text.ts";

const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone: keyof typeof ICONS;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, action, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "danger" ? "alert" : "note"}>
      <Icon />
      <div className="notice-text">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {action}
    </div>
  );
}

export function ProblemNotice({ problem, onRetry }: { problem: Problem; onRetry?: () => void }): ReactNode {
  const isUnanswered = problem.rule === "no_answer";
  const meaning = isUnanswered ? common.unreachable : phraseFor(ruleMeanings, problem.rule);
  const mayPass = !["invalid_input", "not_found", "refused"].includes(problem.code);
  return (
    <Notice
      tone={problem.rule === "mirror_empty" ? "warning" : "danger"}
      title={problemTitles[problem.code] ?? problemTitles.internal}
      action={onRetry && mayPass && <Button onClick={onRetry}>{common.retry}</Button>}
    >
      {meaning && <p>{meaning}</p>}
      {problem.message && (
        <p className={meaning && "muted"}>
          <ServerMessage text={problem.message} coded={problem.message_coded} />
        </p>
      )}
      {problem.rule && !isUnanswered && (
        <p className="muted">
          {common.rule}: <code>{problem.rule}</code>
        </p>
      )}
    </Notice>
  );
}

interface NotesProps {
  notes: string[];
  coded?: Coded[];
  tone?: "info" | "warning";
}

/** What the server adds to a result. */
export function Notes({ notes, coded, tone = "info" }: NotesProps): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone={tone}>
      {notes.map((note, index) => (
        <p key={index}>
          <ServerMessage text={note} coded={coded?.[index]} />
        </p>
      ))}
    </Notice>
  );
}
