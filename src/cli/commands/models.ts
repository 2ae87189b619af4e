import type { Command } from "commander";
import { modelsPart, remoteCatalogue } from "../../app/models.ts";
import { remoteServer } from "../../app/remote.ts";
import { type Coded, worded } from "../../core/message.ts";
import { grouped } from "../../core/text.ts";
import { messages as modelMessages } from "../../models/messages.ts";
import type { ModelInfo } from "../../models/model.ts";
import type { Cli } from "../cli.ts";
import { EXIT } from "../exit.ts";
import type { Terminal } from "../terminal.ts";
import { sections, table, wrap } from "../views/layout.ts";

interface Listing {
  data: ModelInfo[];
  total: number;
  /** Why a server's models may be missing from the list. */
  failures: { provider: string; message: string; message_coded: Coded }[];
}

export default function models(command: Command, cli: Cli): void {
  command.action(async () => {
    const { data, failures } = await readModels(cli);
    cli.report({ data, total: data.length, failures }, view);
    if (failures.length > 0 && data.length === 0) cli.exitStatus = EXIT.sourceFailed;
  });
}

async function readModels({ app }: Cli): Promise<Omit<Listing, "total">> {
  const remote = remoteServer(app);
  if (remote) return { data: await (await remoteCatalogue(app, remote.site.url, remote.key)).list(), failures: [] };
  const { catalogue } = await app.use(modelsPart);
  const { faults } = await catalogue.refresh();
  return {
    data: await catalogue.list(),
    failures: faults.map(({ provider, message }) => ({ provider: provider.name, ...worded("message", message) })),
  };
}

function view({ data, failures }: Listing, terminal: Terminal): string {
  const warnings = [
    ...failures.map(({ provider, message }) => `${provider}: ${message}`),
    ...data.flatMap((model) => model.warnings),
  ];
  const notes = warnings.map((text) => wrap(text, terminal, terminal.yellow("! "))).join("\n");
  if (data.length === 0)
    return sections(notes, wrap(`No model is connected. ${modelMessages.how_to_connect().text}`, terminal));
  const heading = ["MODEL", "PROVIDER", "API", "CONTEXT", "TOOLS", "INPUT", "CACHED", "OUTPUT"];
  const legend = terminal.dim("The first is the default. Prices are dollars for a million tokens.");
  return sections(`${table([heading, ...data.map(row)], terminal)}\n${legend}`, notes);
}

function row({ id, provider, dialect, context_tokens, tools, prices }: ModelInfo): string[] {
  const priceCells = prices ? [prices.input, prices.cached_input, prices.output].map(String) : ["-", "-", "-"];
  const toolsCell = tools === null ? "unknown" : tools ? "yes" : "no";
  return [
    id,
    provider,
    dialect,
    context_tokens === null ? "unknown" : grouped(context_tokens),
    toolsCell,
    ...priceCells,
  ];
}
