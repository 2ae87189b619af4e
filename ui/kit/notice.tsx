import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../src/core/problem.ts";
import { Button } from "./buttons.tsx";
import { common, problemTitles } from "./text.ts";

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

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
  const isUnreachable = problem.rule === "unreachable";
  const mayPass = !["invalid_input", "not_found", "refused"].includes(problem.code);
  return (
    <Notice
      tone="danger"
      title={problemTitles[problem.code] ?? problemTitles.internal}
      action={onRetry && mayPass && <Button onClick={onRetry}>{common.retry}</Button>}
    >
      {isUnreachable ? common.unreachable : <span lang="en">{problem.message}</span>}
      {problem.rule && !isUnreachable && (
        <p className="notice-rule">
          {common.rule}: <code>{problem.rule}</code>
        </p>
      )}
    </Notice>
  );
}

/** What the server adds to a result, which it words in English. */
export function Notes({ notes, tone = "info" }: { notes: string[]; tone?: "info" | "warning" }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone={tone}>
      {notes.map((note, index) => (
        <p key={index} lang="en">
          {note}
        </p>
      ))}
    </Notice>
  );
}
