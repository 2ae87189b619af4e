import type { Command } from "commander";
import { restoreFrom } from "../../app/backup.ts";
import type { Cli } from "../cli.ts";
import { contentsView } from "../views/backup.ts";

export default function restore(command: Command, cli: Cli): void {
  command
    .argument("<file>", "made by vigia backup")
    .option("--replace", "put it in place of the data that is here, which is backed up first", false)
    .addHelpText(
      "after",
      "\nStop the servers first. With VIGIA_DATABASE_URL and VIGIA_S3_URL set, it loads into those.",
    )
    .action(async (file: string, { replace }: { replace: boolean }) => {
      cli.report(await restoreFrom(cli.app, file, { replace, signal: cli.signal() }), (report) =>
        [
          `Restored the backup of ${report.created_at}: ${contentsView(report)}.`,
          ...(report.replaced_saved_to ? [`What was here before is saved in ${report.replaced_saved_to}`] : []),
          ...report.settings_set_aside.map((path) => `The settings here were kept. The backup's are in ${path}`),
          "Mirrors are no part of a backup. To load them: vigia sync",
        ].join("\n"),
      );
    });
}
