import type { Command } from "commander";
import { formatDollars } from "../../accounts/money.ts";
import type { Totals, UsageReport } from "../../accounts/usage.ts";
import { usageReport } from "../../accounts/usage-report.ts";
import { counted, grouped } from "../../core/text.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import type { Cli } from "../cli.ts";
import type { Terminal } from "../terminal.ts";
import { sections, table, wrap } from "../views/layout.ts";

export default function usage(command: Command, cli: Cli): void {
  command
    .option("--month <yyyy-mm>", "another month than this one")
    .option("--user <name>", "only this user's")
    .action(async ({ month, user }: { month?: string; user?: string }) => {
      const remote = cli.remote();
      const report = remote
        ? await remote.get<UsageReport>("/v1/usage", { month, user })
        : await usageReport(await cli.app.userDb(), OPERATOR_ID, { month, user });
      cli.report(report, view);
    });
}

function view({ month, data, totals, budgets }: UsageReport, terminal: Terminal): string {
  const spending = budgets
    .map(
      ({ user, spent, monthly_budget }) =>
        `${user} has spent ${formatDollars(spent)} of ${formatDollars(monthly_budget)}.`,
    )
    .join("\n");
  if (data.length === 0) return sections(`No model was called in ${month}.`, spending);
  const rows = [
    ["USER", "KEY", "MODEL", "FROM", "CALLS", "INPUT", "CACHED", "OUTPUT", "COST"],
    ...data.map((row) => [row.user, row.key_name ?? "-", row.model, row.surface, ...figures(row)]),
    [`All of ${month}`, "", "", "", ...figures(totals)].map(terminal.bold),
  ];
  const estimates = `~ includes estimates: ${counted(totals.estimated_calls, "call")} cut off, still running, or not counted by the model's server.`;
  return sections(table(rows, terminal), totals.estimated_calls > 0 && wrap(estimates, terminal), spending);
}

function figures({ calls, estimated_calls, input_tokens, cached_input_tokens, output_tokens, cost }: Totals): string[] {
  const counts = [calls, input_tokens, cached_input_tokens, output_tokens].map(grouped);
  return [...counts, `${formatDollars(cost)}${estimated_calls > 0 ? " ~" : ""}`];
}
