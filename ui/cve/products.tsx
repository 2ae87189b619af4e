import { type ReactNode, useState } from "react";
import type { Affected } from "../../src/research/cve/schema.ts";
import { Section } from "../kit/layout.tsx";
import { Table } from "../kit/table.tsx";
import { text } from "./text.ts";

const FIRST_ROWS = 8;

export function Products({ affected }: { affected: Affected[] }): ReactNode {
  const [typed, setTyped] = useState("");
  const words = typed.toLowerCase().split(/[\s_]+/);
  const all = gatherVersions(affected);
  const rows = all.filter(({ vendor, product }) =>
    words.every((word) => `${vendor} ${product}`.toLowerCase().includes(word)),
  );
  const filter = all.length > FIRST_ROWS && (
    <input
      type="search"
      aria-label={text.filterProducts}
      placeholder={text.filterProducts}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
  return (
    <Section title={text.products} count={rows.length} action={filter}>
      {affected.length === 0 ? (
        <p className="muted">{text.noProducts}</p>
      ) : (
        <Table
          label={text.products}
          first={FIRST_ROWS}
          rows={rows}
          columns={[
            { header: text.product, cell: (row) => <Product row={row} /> },
            {
              header: text.versions,
              cell: ({ range, condition }) => (
                <>
                  <code>{range}</code>
                  {condition && <small className="clamp">{condition}</small>}
                </>
              ),
            },
            {
              header: text.fixedIn,
              look: "tight",
              cell: ({ fixed }) =>
                fixed ? <code className="fix">{fixed}</code> : <span className="muted">{text.notStated}</span>,
            },
          ]}
        />
      )}
    </Section>
  );
}

function Product({ row: { vendor, product, cpe, source } }: { row: Affected }): ReactNode {
  const addsNothing = vendor === "n/a" || product.toLowerCase().startsWith(vendor.toLowerCase());
  return (
    <span title={cpe ?? undefined}>
      {!addsNothing && <span className="muted">{vendor.replaceAll("_", " ")} </span>}
      {product.replaceAll("_", " ")}
      {source === "cna" && <small>{text.perIssuer}</small>}
    </span>
  );
}

/** NVD may list a hundred single versions of one product, a row each. Ranges stay apart, each beside its own fix. */
function gatherVersions(affected: Affected[]): Affected[] {
  const rows = new Map<string, Affected>();
  for (const [index, row] of affected.entries()) {
    const isSingle = row.bounds?.exactly !== undefined && row.fixed === null;
    const key = JSON.stringify(isSingle ? [row.source, row.vendor, row.product, row.condition] : index);
    const earlier = rows.get(key);
    rows.set(key, earlier ? { ...earlier, cpe: null, range: `${earlier.range}, ${row.range}` } : row);
  }
  return [...rows.values()];
}
