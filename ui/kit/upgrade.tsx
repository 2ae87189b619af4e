import type { ReactNode } from "react";
import type { Upgrade } from "../../src/core/upgrade.ts";
import { number } from "../i18n/format.ts";
import { phrases } from "../i18n/language.ts";
import { IdLinks } from "./links.tsx";

const MAX_IDS_NAMED = 8;

const text = phrases({
  upgradeTo: ["Upgrade to", "Actualiza a"],
  leavesNone: [", which no known record affects.", ", a la que no afecta ningún registro conocido."],
  leaves: [". That leaves open, or does not rule out:", ". Queda sin resolver o sin descartar:"],
  andMore: [(count: number) => ` and ${number(count)} more`, (count: number) => ` y ${number(count)} más`],
});

export function UpgradeAdvice({ upgrade }: { upgrade: Partial<Upgrade> }): ReactNode {
  const { upgrade_to, upgrade_leaves = [] } = upgrade;
  if (!upgrade_to) return null;
  const more = upgrade_leaves.length - MAX_IDS_NAMED;
  return (
    <p>
      {text.upgradeTo} <code className="fix">{upgrade_to}</code>
      {upgrade_leaves.length === 0 ? (
        text.leavesNone
      ) : (
        <>
          {text.leaves} <IdLinks ids={upgrade_leaves.slice(0, MAX_IDS_NAMED)} />
          {more > 0 && text.andMore(more)}.
        </>
      )}
    </p>
  );
}
