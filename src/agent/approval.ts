export const MODES = ["plan", "ask", "auto-edit"] as const;
export type Mode = (typeof MODES)[number];

/** What a person is asked to allow. Its text may come from a model, so it is shown with nothing hidden. */
export type ApprovalRequest =
  | { action: "command"; command: string; folder: string; cautions: string[]; scopeNote?: string }
  | { action: "edit"; path: string; isNew: boolean; diff: string; cautions: string[] }
  | { action: "read"; path: string; cautions: string[] };

/** "always" is offered for a command alone, and covers that exact text until the agent exits. */
export type Approval = "once" | "always" | "no";

/** Answers "no" when the signal aborts. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<Approval>;
