import { existsSync, readFileSync } from "node:fs";
import type { Command } from "commander";
import { explanationOf, Failure, invalidInput, notFound, systemCode } from "../../core/problem.ts";
import { decodeSavedText } from "../../core/saved-text.ts";
import { verify } from "../../engagements/chain.ts";
import { exportLog } from "../../engagements/export.ts";
import { readScopeList } from "../../engagements/lists/scope-list.ts";
import { type Log, readLog, withLogLock } from "../../engagements/log-file.ts";
import {
  addNote,
  changeScope,
  checkTargets,
  endEngagement,
  startEngagement,
  statusOf,
} from "../../engagements/manage.ts";
import { activeLog, latestLog, logPaths } from "../../engagements/records.ts";
import { type Scope, scopeEntry } from "../../engagements/scope.ts";
import { tidied } from "../../engagements/target.ts";
import type { Cli } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { messages } from "../messages.ts";
import { checksView, exportView, listView, logView, statusView, verificationView } from "../views/engage.ts";

interface ScopeOptions {
  scope?: string[];
  add?: string[];
  exclude?: string[];
  remove?: string[];
  scopeFile?: string[];
  excludeFile?: string[];
  authorizedBy?: string;
  from?: string;
  until?: string;
}

export default function engage(command: Command, cli: Cli): void {
  const folder = cli.app.path("engagements");
  const chosenLog = (name?: string): Log => withLogLock(folder, () => latestLog(folder, name));
  const reading = (usage: string, description: string): Command =>
    command
      .command(usage)
      .description(description)
      .option("--name <name>", "an earlier engagement (default: the last one)");
  const failIf = (failed: unknown): void => {
    if (failed) cli.exitStatus = EXIT.findings;
  };

  withScopeOptions(
    command
      .command("start <name>")
      .description("start an engagement; the agent then keeps to its scope and logs what it does")
      .requiredOption("--authorized-by <who>", "who gave permission")
      .option("--scope <target...>", "hosts, *.wildcards, addresses, ranges and URL prefixes"),
  ).action((name: string, options: ScopeOptions & { authorizedBy: string }) => {
    cli.report(
      startEngagement(folder, name, options.authorizedBy, { ...options, ...scopeOf(options, cli) }),
      statusView,
    );
  });

  command
    .command("status")
    .description("show the active engagement")
    .action(() => {
      const log = withLogLock(folder, () => activeLog(folder));
      if (log) cli.report(statusOf(log), statusView);
      else cli.report({ active: false }, () => "No engagement is active. See: vigia engage start --help");
    });

  withScopeOptions(
    command
      .command("scope")
      .description("change the scope or the window")
      .option("--add <target...>", "bring these into scope")
      .option("--remove <target...>", "drop these entries from the scope or the exclusions")
      .option("--authorized-by <who>", "who agreed to the change"),
  ).action((options: ScopeOptions) => {
    cli.report(changeScope(folder, { ...options, ...scopeOf(options, cli), remove: options.remove ?? [] }), statusView);
  });

  command
    .command("check <target...>")
    .description("say whether a target is in scope, without sending anything; exits 1 if not")
    .action((targets: string[]) => {
      const verdicts = checkTargets(folder, targets);
      const [only, ...others] = verdicts;
      if (only && others.length === 0) cli.report(only, (verdict, terminal) => checksView([verdict], terminal));
      else cli.report({ data: verdicts, total: verdicts.length }, ({ data }, terminal) => checksView(data, terminal));
      failIf(verdicts.some((verdict) => !verdict.in_scope));
    });

  command
    .command("note <text...>")
    .description("add a note to the log")
    .action((words: string[]) => cli.report(addNote(folder, words.join(" ")), ({ seq }) => `Noted, as entry ${seq}.`));

  reading("log", "show the log").action(({ name }: { name?: string }) => {
    const { entries, flaw } = chosenLog(name);
    cli.report({ data: entries, total: entries.length, flaw }, logView);
    failIf(flaw);
  });

  reading("verify [file]", "check the log's hash chain; exits 1 if it is broken")
    .option("--head <hash>", "a head hash kept elsewhere, to catch a shortened or rewritten log too")
    .action((file: string | undefined, { name, head }: { name?: string; head?: string }) => {
      if (file !== undefined && /\.(md|markdown|html?)$/i.test(file)) {
        throw invalidInput(messages.report_has_no_chain({ path: file }));
      }
      const log = file === undefined ? chosenLog(name) : fromFile(file, readLog);
      const verification = { ...verify(log, head), log: log.path };
      cli.report(verification, verificationView);
      failIf(!verification.ok);
    });

  reading("export <file>", "write a report (.md or .html), and the log beside it")
    .option("--force", "replace files that exist")
    .action((file: string, { name, force = false }: { name?: string; force?: boolean }) => {
      const exported = exportLog(chosenLog(name), file, force);
      cli.report(exported, exportView);
      failIf(exported.flaw);
    });

  command
    .command("list")
    .description("list all engagements")
    .action(() => {
      const data = withLogLock(folder, () => logPaths(folder).map((path) => statusOf(readLog(path))));
      cli.report({ data, total: data.length }, listView);
    });

  command
    .command("end")
    .description("end the active engagement; its log stays")
    .action(() => cli.report(endEngagement(folder), statusView));
}

function withScopeOptions(command: Command): Command {
  return command
    .option("--exclude <target...>", "never in scope, whatever else covers them")
    .option("--scope-file <file...>", "a pasted list or a CSV; - reads standard input")
    .option("--exclude-file <file...>", "the same, with everything in it excluded")
    .option("--from <date>", "when the window opens, such as 2027-03-01")
    .option("--until <date>", 'when it closes, such as 2027-03-31 or "2027-03-31 18:00"');
}

function scopeOf(options: ScopeOptions, cli: Cli): Scope {
  const typed = (values: string[] = []): string[] =>
    values
      .flatMap((value) =>
        tidied(value)
          .split(/\s*[,;\n]\s*/)
          .filter(Boolean),
      )
      .map((entry) => {
        // scope.txt is a well-formed host name, and excluded.txt taken for one would exclude nothing.
        if (/\.(txt|csv|tsv|list)$/i.test(entry) && (!entry.includes("/") || existsSync(entry))) {
          throw invalidInput(messages.file_given_as_target({ entry }));
        }
        return scopeEntry(entry);
      });
  const listed = (files: string[] = [], side: keyof Scope): Scope[] =>
    files.map((file) => {
      const text = fromFile(file, (path) => decodeSavedText(readFileSync(path === "-" ? 0 : path)));
      const list = readScopeList(text, file === "-" ? null : file, side);
      for (const { line, text: ignored } of list.ignored)
        cli.warn(`Line ${line} names no target, and was passed over: ${ignored}`);
      return list;
    });
  const lists = [...listed(options.scopeFile, "include"), ...listed(options.excludeFile, "exclude")];
  return {
    include: [...typed(options.scope ?? options.add), ...lists.flatMap(({ include }) => include)],
    exclude: [...typed(options.exclude), ...lists.flatMap(({ exclude }) => exclude)],
  };
}

function fromFile<T>(file: string, read: (path: string) => T): T {
  try {
    return read(file);
  } catch (error) {
    if (systemCode(error) === "ENOENT") throw notFound(messages.no_such_file({ path: file }));
    throw error instanceof Failure
      ? error
      : invalidInput(messages.unreadable_file({ path: file, cause: explanationOf(error) }));
  }
}
