import type { ReactNode } from "react";
import type { UsageReport } from "../../src/accounts/usage.ts";
import { useGet } from "../api/cache.ts";
import { money, number } from "../i18n/format.ts";
import { Facts, Section } from "../kit/layout.tsx";
import { Loaded } from "../kit/states.tsx";
import { Table } from "../kit/table.tsx";
import { text } from "./text.ts";

export function Usage(): ReactNode {
  const usage = useGet<UsageReport>("/v1/usage");
  return (
    <Section title={text.usage} action={usage.data && <b>{money(usage.data.totals.cost)}</b>}>
      <Loaded query={usage}>
        {({ data, budgets }) => (
          <>
            {data.length === 0 ? <p className="muted">{text.noUsage}</p> : <UsageTable rows={data} />}
            {budgets.length > 0 && (
              <Facts
                facts={budgets.map(({ user, spent, monthly_budget }) => [
                  user,
                  text.budget(money(spent), money(monthly_budget)),
                ])}
              />
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function UsageTable({ rows }: { rows: UsageReport["data"] }): ReactNode {
  return (
    <Table
      label={text.usage}
      folds
      rows={rows}
      columns={[
        { header: text.model, look: "main", cell: ({ model }) => model },
        { header: text.user, look: "tight", cell: ({ user, key_name, surface }) => `${user} · ${key_name ?? surface}` },
        { header: text.calls, look: "number", cell: ({ calls }) => number(calls) },
        { header: text.tokensIn, look: "number", cell: ({ input_tokens }) => number(input_tokens) },
        { header: text.tokensOut, look: "number", cell: ({ output_tokens }) => number(output_tokens) },
        { header: text.cost, look: "number", cell: ({ cost }) => money(cost) },
      ]}
    />
  );
}
