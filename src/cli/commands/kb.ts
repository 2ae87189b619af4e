import type { Command } from "commander";
import type { KbPart } from "../../app/kb.ts";
import { invalidInput } from "../../core/problem.ts";
import { hasAnswered } from "../../core/source.ts";
import { KB_DOMAINS, type KbDocument, type KbResults } from "../../research/kb/schema.ts";
import type { Cli } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { messages } from "../messages.ts";
import { addedView, documentView, resultsView, sourceListView, sourceView } from "../views/kb.ts";

interface AddOptions {
  source?: string;
  name?: string;
  license?: string;
  licence?: string;
  attribution?: string;
  domain?: string;
  url?: string;
}

export default function kb(command: Command, cli: Cli): void {
  const part = async (): Promise<KbPart> => cli.app.use((await import("../../app/kb.ts")).kbPart);

  /** The Research API only reads, so with a team's server in use these would change a copy that nobody searches. */
  async function localPart(subcommand: string): Promise<KbPart> {
    const remote = cli.remote();
    if (remote) throw invalidInput(messages.kb_on_server({ url: remote.url, subcommand }));
    return part();
  }

  command
    .command("search <text...>", { isDefault: true })
    .description("search by question, keywords or id; `vigia kb TEXT` does the same")
    .option("--domain <name>", KB_DOMAINS.join(", "))
    .option("--source <name>", "only this source; `vigia kb sources` lists them")
    .option("--tool <name>", "only documents about this security tool")
    .option("--limit <n>", "at most 10 (default: 5)")
    .action(async (words: string[], { domain, source, tool, limit }: Record<string, string | undefined>) => {
      const input = { query: words.join(" "), domain, source, tool, limit };
      const results =
        (await cli.remote()?.get<KbResults>("/v1/kb/search", input)) ??
        (await cli.invoke((await part()).tools.search, input));
      cli.report(results, resultsView);
      if (results.total === 0 && !results.sources.every(hasAnswered)) cli.exitStatus = EXIT.sourceFailed;
    });

  command
    .command("read <id>")
    .description("read a document, by a result's id or one such as T1059.001")
    .option("--from <n>", "the first section (default: 1)")
    .option("--limit <n>", "how many sections, at most 100 (default: 20)")
    .action(async (id: string, { from, limit }: Record<string, string | undefined>) => {
      const document =
        (await cli.remote()?.get<KbDocument>(`/v1/kb/${encodeURIComponent(id)}`, { from, limit })) ??
        (await cli.invoke((await part()).tools.read, { id, from, limit }));
      cli.report(document, documentView);
    });

  command
    .command("sources [name]")
    .description("list the sources, or show one with its licence")
    .action(async (name: string | undefined) => {
      const { kb: base } = await localPart("sources");
      if (name !== undefined) return cli.report(base.source(name), sourceView);
      const data = base.sources();
      cli.report({ data, total: data.length }, sourceListView);
    });

  command
    .command("add <folder>")
    .description("copy in a folder of your own Markdown; run it again to update")
    .option("--source <name>", "what to call it (default: the folder's name)")
    .option("--license <id>", "shown with each result (default: LicenseRef-Proprietary)")
    .option("--attribution <text>", "shown with each result (default: the source's name)")
    .option("--domain <names>", "separated by commas, for files whose front matter names none (default: ir)")
    .option("--url <address>", "where the folder is published, for links")
    .addOption(command.createOption("--name <name>").hideHelp())
    .addOption(command.createOption("--licence <id>").hideHelp())
    .action(async (folder: string, options: AddOptions) => {
      const { source = options.name, license = options.licence, attribution, domain: domains, url } = options;
      cli.report(await (await localPart("add")).add({ folder, source, license, attribution, domains, url }), addedView);
    });

  command
    .command("remove <source>")
    .description("remove a source that you added")
    .action(async (source: string) => {
      await (await localPart("remove")).remove(source);
      cli.report({ source, removed: true }, () => `Removed ${source}.`);
    });
}
