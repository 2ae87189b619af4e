import type { Command } from "commander";
import { triagePart } from "../../app/triage.ts";
import { invalidInput } from "../../core/problem.ts";
import { describeSources, hasAnswered } from "../../core/source.ts";
import { MAX_FILE_BYTES, MAX_TEXT_CHARS } from "../../triage/limits.ts";
import { messages } from "../../triage/messages.ts";
import { readInput } from "../../triage/read-input.ts";
import { triageCsv } from "../../triage/reports/csv.ts";
import { triageMarkdown } from "../../triage/reports/markdown.ts";
import type { Triage } from "../../triage/schema.ts";
import { describeTotals } from "../../triage/wording.ts";
import { choiceOf } from "../choice.ts";
import { type Cli, toJson } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { triageView } from "../views/triage.ts";

const FORMATS = ["table", "json", "csv", "markdown"] as const;

export default function triage(command: Command, cli: Cli): void {
  command
    .argument("[file]", "a mail, a ticket or a scanner's export, or - for standard input")
    .option("--format <format>", FORMATS.join(", "), cli.json ? "json" : "table")
    .action(async (file: string | undefined, options: { format: string }) => {
      const format = choiceOf("--format", options.format.replace(/^md$/i, "markdown"), FORMATS);
      if (cli.json && (format === "csv" || format === "markdown"))
        throw invalidInput(messages.json_or_format({ format }));
      if (file === undefined && process.stdin.isTTY) throw invalidInput(messages.input_missing());

      const result = await run(file === undefined || file === "-" ? process.stdin : file, cli);
      print(result, format, cli);
      cli.exitStatus = exitStatusOf(result);
    });
}

async function run(input: string | AsyncIterable<Buffer>, cli: Cli): Promise<Triage> {
  const remote = cli.remote();
  const text = await readInput(input, remote ? MAX_TEXT_CHARS : MAX_FILE_BYTES);
  if (remote) return remote.post("/v1/triage", { text });
  return (await cli.app.use(triagePart)).triageOwn({ texts: [text] }, cli.signal());
}

function print(result: Triage, format: (typeof FORMATS)[number], cli: Cli): void {
  if (format === "table") cli.report(result, triageView);
  else if (format === "json") process.stdout.write(`${toJson(result)}\n`);
  else if (format === "markdown") process.stdout.write(triageMarkdown(result));
  else {
    process.stdout.write(triageCsv(result));
    // CSV has no place for these.
    cli.warn([describeTotals(result), ...result.notes, describeSources(result.sources)].join("\n"));
  }
}

function exitStatusOf({ data, unknown, sources }: Triage): number {
  if (!sources.every(hasAnswered)) return EXIT.sourceFailed;
  return data.length === 0 && unknown.length > 0 ? EXIT.notFound : EXIT.done;
}
