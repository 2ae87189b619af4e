import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { customIssue } from "../../core/input.ts";
import { SECOND_MS } from "../../core/limits.ts";
import type { Message } from "../../core/message.ts";
import { explanationOf, unavailable } from "../../core/problem.ts";
import { cutText } from "../../core/text.ts";
import type { Tool } from "../../core/tool.ts";
import { messages } from "../messages.ts";
import { CommandResult, runCommand, type Shell } from "../shell.ts";
import { LOCAL, type Machine } from "./local.ts";

/** A person has to be able to read all of it. */
const MAX_COMMAND_CHARS = 10_000;
const NOTICE_CHARS = 200;

const Input = z.object({
  command: z
    .string()
    .min(1)
    .max(MAX_COMMAND_CHARS)
    .refine((command) => !command.includes("\0"), customIssue(messages.nul_in_command())),
});

export function bashTool({ permissions }: Machine, shell: Shell): Tool<z.infer<typeof Input>, CommandResult> {
  return {
    ...LOCAL,
    name: "bash",
    description:
      "Run a bash command in the workspace, once the user has approved it. Each starts afresh, with no input and no " +
      `terminal, and may take ${shell.deadlineMs / SECOND_MS} seconds. Background processes end with it.`,
    input: Input,
    output: CommandResult,
    reachesNetwork: true,
    // A later page must never mean running the command again.
    paging: "own",
    target: ({ command }) => command,

    async run({ command }, { signal }) {
      const engagement = await permissions.toRun(command, shell.folder, signal);
      await engagement?.record({ type: "command", command, cwd: shell.folder });
      const started = performance.now();
      const result = await runCommand(command, shell, signal);
      const { exit_status: status, output_sha256, output_bytes } = result;
      const ms = Math.round(performance.now() - started);
      await engagement
        ?.record({ type: "exit", command, status, signal: result.signal, ms, output_sha256, output_bytes })
        .catch((error: unknown) => {
          throw unavailable(
            messages.command_not_logged({ ending: describeEnding(result), cause: explanationOf(error) }),
          );
        });
      return result;
    },

    render(result, maxChars) {
      const output = stripVTControlCharacters(result.output).trimEnd();
      return `${describeEnding(result).text}\n${withoutMiddle(output, maxChars - NOTICE_CHARS) || "(no output)"}`;
    },
  };
}

export function describeEnding({ ended, exit_status, signal }: CommandResult): Message {
  if (ended === "time_limit") return messages.command_timed_out();
  if (ended === "interrupted") return messages.command_interrupted();
  return exit_status === null ? messages.command_killed({ signal }) : messages.command_exited({ status: exit_status });
}

/** Errors and summaries come last, so the end is worth as much as the start. */
function withoutMiddle(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const half = Math.floor(maxChars / 2);
  const tail = text.slice(-half).replace(/^[\udc00-\udfff]/, "");
  return `${cutText(text, half)}\n[The middle was left out. To see it all, send the output to a file and read that.]\n${tail}`;
}
