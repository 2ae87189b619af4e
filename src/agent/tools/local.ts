import { withDeadline } from "../../core/deadline.ts";
import { SECOND_MS, TOOL_DEADLINE_MS } from "../../core/limits.ts";
import type { Tool } from "../../core/tool.ts";
import type { Engagement } from "../../engagements/engagement.ts";
import { messages } from "../messages.ts";
import type { Permissions } from "../permissions.ts";
import type { Workspace } from "../workspace.ts";

/** What the tools that work on the user's machine are made from. */
export interface Machine {
  workspace: Workspace;
  permissions: Permissions;
  /** The active one. Asked before each action, because another terminal may start, change or end it. */
  engagement(): Promise<Engagement | null>;
}

/** The longest that a timer can run. */
const NO_DEADLINE_MS = 2 ** 31 - 1;

/** A tool that may wait for a person has no deadline as a whole: it sets one on its work, once that is approved. */
export const LOCAL = {
  reachesNetwork: false,
  deadlineMs: NO_DEADLINE_MS,
  sends: () => [],
} satisfies Partial<Tool>;

export function withinToolDeadline<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const message = messages.slow_folder({ seconds: TOOL_DEADLINE_MS / SECOND_MS });
  return withDeadline({ ms: TOOL_DEADLINE_MS, signal, message }, work);
}
