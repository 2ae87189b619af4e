import { existsSync } from "node:fs";
import type { Command } from "commander";
import { auditPart } from "../../app/audit.ts";
import { applyIgnores, parseIgnoreFile } from "../../audit/ignore.ts";
import type { Audit } from "../../audit/schema.ts";
import { FAIL_LEVELS, type Verdict, verdictOf } from "../../audit/verdict.ts";
import { invalidInput } from "../../core/problem.ts";
import { describeSources } from "../../core/source.ts";
import { discover, readText } from "../../inventory/discover.ts";
import { choiceOf } from "../choice.ts";
import { type Cli, toJson } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { auditRemotely } from "../remote-audit.ts";
import { auditView } from "../views/audit.ts";

const FORMATS = ["table", "json", "sarif", "csv"] as const;
const DEFAULT_IGNORE_FILE = "vigia-ignore.toml";

const EXIT_OF: Record<Verdict, number> = {
  passed: EXIT.done,
  findings: EXIT.findings,
  nothing_checked: EXIT.badInput,
  source_unavailable: EXIT.sourceFailed,
};

export default function audit(command: Command, cli: Cli): void {
  command
    .argument("[paths...]", "lockfiles, SBOMs, or folders in which to find them", ["."])
    .option("--format <format>", FORMATS.join(", "), cli.json ? "json" : "table")
    .option("--fail-on <level>", `exit 1 for findings of this level or above: ${FAIL_LEVELS.join(", ")}`, "any")
    .option(
      "--ignore <file>",
      `accepted advisories, each with a reason and an expiry (default: ./${DEFAULT_IGNORE_FILE})`,
    )
    .action(async (paths: string[], options: { format: string; failOn: string; ignore?: string }) => {
      const format = choiceOf("--format", options.format, FORMATS);
      // npm and GitHub say "moderate".
      const level = choiceOf("--fail-on", options.failOn.replace(/moderate/i, "medium"), FAIL_LEVELS);
      if (cli.json && format === "csv") throw invalidInput("Give --json or --format csv, not both.");
      const ignoreFile = options.ignore ?? (existsSync(DEFAULT_IGNORE_FILE) ? DEFAULT_IGNORE_FILE : undefined);
      const rules = ignoreFile === undefined ? [] : parseIgnoreFile(ignoreFile, readText(ignoreFile));

      const result = applyIgnores(await run(paths, cli), rules, new Date().toISOString().slice(0, 10));
      await print(result, format, cli);
      cli.exitStatus = EXIT_OF[verdictOf(result, level)];
    });
}

async function run(paths: string[], cli: Cli): Promise<Audit> {
  const remote = cli.remote();
  if (remote) return auditRemotely(remote, await discover(paths));
  return (await cli.app.use(auditPart)).auditPaths(paths, { signal: cli.signal() });
}

async function print(result: Audit, format: (typeof FORMATS)[number], cli: Cli): Promise<void> {
  switch (format) {
    case "table":
      return cli.report(result, auditView);
    case "json":
      process.stdout.write(`${toJson(result)}\n`);
      return;
    case "sarif": {
      const { auditSarif } = await import("../../audit/reports/sarif.ts");
      process.stdout.write(`${toJson(auditSarif(result, process.cwd()))}\n`);
      return;
    }
    case "csv": {
      const { auditCsv } = await import("../../audit/reports/csv.ts");
      process.stdout.write(auditCsv(result));
      // CSV has no place for the sources.
      return cli.warn(describeSources(result.sources));
    }
  }
}
