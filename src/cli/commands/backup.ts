import type { Command } from "commander";
import { backUpTo, type SavedBackup } from "../../app/backup.ts";
import { counted, formatBytes } from "../../core/text.ts";
import type { Cli } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { contentsView } from "../views/backup.ts";

export default function backup(command: Command, cli: Cli): void {
  command.argument("[file]", "a new file, or a folder to make one in", ".").action(async (target: string) => {
    if (cli.remote()) cli.warn("This saves the local data. To back up the team's server, run it there.");
    const saved = await backUpTo(cli.app, target, cli.signal());
    cli.report(saved, ({ file, bytes, ...contents }) =>
      [
        `Saved ${file} (${formatBytes(bytes)}): ${contentsView(contents)}.`,
        "It holds users' content unencrypted. Keep it as safe as the server.",
      ].join("\n"),
    );
    if (isBlank(saved)) {
      cli.warn(
        `This installation has no data. Are VIGIA_HOME (${cli.app.settings.home}) and VIGIA_DATABASE_URL set as they are for the server?`,
      );
    }
    if (saved.files_without_content > 0) {
      const uploads = counted(saved.files_without_content, "upload");
      cli.warn(`The content of ${uploads} is missing from it. Is VIGIA_S3_URL set as it is for the server?`);
      cli.exitStatus = EXIT.sourceFailed;
    }
  });
}

/** A scheduled job that lacks the server's variables would otherwise save a new, empty installation without a word. */
function isBlank({ rows, home_files }: SavedBackup): boolean {
  const operatorRows = 1;
  return home_files === 0 && Object.values(rows).reduce((sum, count) => sum + count, 0) === operatorRows;
}
