import { type Check, check, type Probe } from "./check.ts";
import { withDeadline } from "./deadline.ts";
import { SECOND_MS, TOOL_DEADLINE_MS } from "./limits.ts";
import { messageIn, verbatim } from "./message.ts";
import { messages } from "./messages.ts";
import { toProblem } from "./problem.ts";

export async function runProbe({ service, passes }: Probe, signal: AbortSignal): Promise<Check> {
  const name = typeof service === "string" ? verbatim(service) : service;
  const message = messages.probe_timed_out({ seconds: TOOL_DEADLINE_MS / SECOND_MS });
  try {
    return (await withDeadline({ ms: TOOL_DEADLINE_MS, signal, message }, passes))
      ? check(name, "ok", messages.probe_passed())
      : check(name, "failed", messages.probe_unexpected(), messages.probe_remedy());
  } catch (error) {
    signal.throwIfAborted();
    const problem = toProblem(error);
    return check(name, problem.rule === "offline" ? "off" : "failed", messageIn(problem, "message"));
  }
}
