import type { Severity } from "../../core/score.ts";
import type { Terminal } from "../terminal.ts";

export function paintBySeverity(text: string, severity: Severity | undefined, terminal: Terminal): string {
  if (severity === "CRITICAL") return terminal.bold(terminal.red(text));
  if (severity === "HIGH") return terminal.red(text);
  return severity === "MEDIUM" ? terminal.yellow(text) : text;
}
