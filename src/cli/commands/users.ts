import type { Command } from "commander";
import * as z from "zod";
import { type Allowance, type Allowances, createAllowances } from "../../accounts/allowances.ts";
import { formatDollars } from "../../accounts/money.ts";
import { monthOf } from "../../accounts/month.ts";
import type { User } from "../../accounts/users.ts";
import { accountsPart } from "../../app/accounts.ts";
import { parseInput } from "../../core/input.ts";
import { invalidInput } from "../../core/problem.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import type { Cli } from "../cli.ts";
import { worksOnLocalData } from "../local-only.ts";
import { messages } from "../messages.ts";
import type { Terminal } from "../terminal.ts";
import { table } from "../views/layout.ts";

interface Standing extends User, Allowance {
  /** Dollars, this month. */
  spent: number;
}

const Limits = z.object({
  budget: z.number().min(0).max(1_000_000).optional(),
  rate: z.int().min(1).max(10_000).optional(),
});

export default function users(command: Command, cli: Cli): void {
  worksOnLocalData(command, cli);

  async function reportUser(name: string): Promise<void> {
    const user = await (await cli.app.use(accountsPart)).userNamed(name);
    cli.report(await standingOf(user, await allowancesOf(cli)), (standing, terminal) => view([standing], terminal));
  }

  async function setDisabled(name: string, disabled: boolean): Promise<void> {
    const accounts = await cli.app.use(accountsPart);
    const { id } = await accounts.userNamed(name);
    if (id === OPERATOR_ID && disabled) throw invalidInput(messages.operator_stays_enabled());
    await accounts.setDisabled(id, disabled);
    await reportUser(name);
  }

  command
    .command("list", { isDefault: true })
    .description("list the users, with their limits and this month's spending")
    .action(async () => {
      const allowances = await allowancesOf(cli);
      const all = await (await cli.app.use(accountsPart)).listUsers();
      const data = await Promise.all(all.map((user) => standingOf(user, allowances)));
      cli.report({ data, total: data.length }, (list, terminal) => view(list.data, terminal));
    });

  command
    .command("set <name>")
    .description("limit what a user may spend on models")
    .option("--budget <dollars>", 'for each calendar month, or "none"')
    .option("--rate <requests>", 'to models, in a minute, or "none"')
    .action(async (name: string, options: { budget?: string; rate?: string }) => {
      const change = readLimits(options);
      const { id } = await (await cli.app.use(accountsPart)).userNamed(name);
      await (await allowancesOf(cli)).set(id, change);
      await reportUser(name);
    });

  command
    .command("disable <name>")
    .description("refuse all of a user's keys and sign-ins, at once; their data stays")
    .action((name: string) => setDisabled(name, true));

  command
    .command("enable <name>")
    .description("let a disabled user in again")
    .action((name: string) => setDisabled(name, false));
}

function readLimits({ budget, rate }: { budget?: string; rate?: string }): Partial<Allowance> {
  if (budget === undefined && rate === undefined) throw invalidInput(messages.limits_missing());
  const isNone = (text?: string): boolean => /^(none|off|unlimited)$/i.test(text?.trim() ?? "");
  const numbers = parseInput(Limits, {
    budget: isNone(budget) ? null : budget?.replace(/^\s*\$/, ""),
    rate: isNone(rate) ? null : rate,
  });
  return {
    monthly_budget: isNone(budget) ? null : numbers.budget,
    requests_per_minute: isNone(rate) ? null : numbers.rate,
  };
}

async function allowancesOf({ app }: Cli): Promise<Allowances> {
  return createAllowances(await app.userDb(), await app.rates());
}

async function standingOf(user: User, allowances: Allowances): Promise<Standing> {
  return { ...user, ...(await allowances.of(user.id)), spent: await allowances.spent(user.id, monthOf(Date.now())) };
}

function view(standings: readonly Standing[], terminal: Terminal): string {
  const rows = standings.map(({ name, spent, monthly_budget, requests_per_minute, disabled_at }) => [
    name,
    formatDollars(spent),
    monthly_budget === null ? "none" : formatDollars(monthly_budget),
    requests_per_minute === null ? "none" : `${requests_per_minute} a minute`,
    disabled_at === null ? "active" : terminal.red(`disabled ${disabled_at.slice(0, 10)}`),
  ]);
  return table([["USER", "THIS MONTH", "BUDGET", "RATE", "STATE"], ...rows], terminal);
}
