import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import type { Command } from "commander";
import { syncSettings } from "../../app/feeds.ts";
import { MIRROR_NAMES, type MirrorName, syncMirror } from "../../app/mirrors.ts";
import { invalidInput, messageOf, unavailable } from "../../core/problem.ts";
import type { SyncEvent, SyncStep } from "../../core/sync.ts";
import { choiceOf } from "../choice.ts";
import type { Cli } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { worksOnLocalData } from "../local-only.ts";
import { progressBar } from "../progress-bar.ts";
import { stepView, summaryView } from "../views/sync.ts";

const FOLDERS: Record<MirrorName, string> = { cve: "nvd, epss, kev", osv: "osv", kb: "kb" };

export default function sync(command: Command, cli: Cli): void {
  worksOnLocalData(command, cli);
  command
    .argument("[mirror...]", `${MIRROR_NAMES.join(", ")} (default: all)`)
    .option("--from <dir-or-url>", "load a copy made by --download-to, or whatever part of one is there")
    .option("--download-to <dir>", "only save the sources' files, to carry into a closed network")
    .action(async (named: string[], options: { from?: string; downloadTo?: string }) => {
      const mirrors = named.length > 0 ? named.map((name) => choiceOf("A mirror", name, MIRROR_NAMES)) : MIRROR_NAMES;
      const from = options.from ?? syncSettings(cli.app).from;
      const downloadTo = options.downloadTo === undefined ? undefined : await madeFolder(options.downloadTo);
      const steps: SyncStep[] = [];
      const bar = progressBar(process.stderr);

      function report(event: SyncEvent): void {
        if (event.type === "progress") bar.show(event);
        else bar.clear();
        if (event.type === "notice") cli.warn(event.message);
        if (event.type !== "step") return;
        steps.push(event.step);
        if (!cli.json && event.step.status !== "unchanged") cli.report(event.step, stepView);
      }

      try {
        for (const mirror of mirrors) {
          await syncMirror(cli.app, mirror, { from, downloadTo, signal: cli.signal(), report });
        }
      } finally {
        bar.clear();
      }
      if (steps.length === 0) throw nothingLoaded(mirrors, from);
      const ok = steps.every(({ status }) => status !== "failed");
      cli.report({ ok, steps }, (outcome, terminal) => summaryView(outcome.steps, terminal));
      if (!ok) cli.exitStatus = EXIT.sourceFailed;
    });
}

function nothingLoaded(mirrors: readonly MirrorName[], from: string | undefined): Error {
  if (from === undefined) {
    return unavailable("No source that could be reached has a first copy. Load one with: vigia sync --from DIR");
  }
  const folders = mirrors.map((mirror) => FOLDERS[mirror]).join(", ");
  return invalidInput(
    `There is nothing to load in ${from}. --download-to writes the folders that are looked for: ${folders}.`,
  );
}

async function madeFolder(typed: string): Promise<string> {
  const folder = resolve(typed);
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw invalidInput(`--download-to needs a folder that can be written to. ${messageOf(error)}`);
  });
  return folder;
}
