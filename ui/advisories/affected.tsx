import { Fragment, type ReactNode } from "react";
import type { AffectedPackage } from "../../src/research/advisories/schema.ts";
import { text as cveText } from "../cve/text.ts";
import { Section } from "../kit/layout.tsx";
import { PackageLink } from "../kit/links.tsx";
import { Table, useFirst } from "../kit/table.tsx";
import { Fixes, Rating } from "../packages/cells.tsx";
import { text } from "./text.ts";

const FIRST_ROWS = 12;
const FIRST_SYMBOLS = 12;

/** A CVE's record lists its packages without symbols or ratings. */
type Row = Pick<AffectedPackage, "ecosystem" | "name" | "ranges" | "fixed"> & Partial<AffectedPackage>;

export function AffectedPackages({ title, packages }: { title: string; packages: Row[] }): ReactNode {
  return (
    <Section title={title} count={packages.length}>
      {packages.length === 0 ? (
        <p className="muted">{text.noPackages}</p>
      ) : (
        <Table
          label={title}
          folds
          first={FIRST_ROWS}
          rows={packages}
          columns={[
            {
              header: cveText.package,
              look: "key",
              cell: ({ ecosystem, name }) => (
                <>
                  <span className="place">
                    <PackageLink ecosystem={ecosystem} name={name} />
                  </span>
                  <small>{ecosystem}</small>
                </>
              ),
            },
            { header: cveText.versions, look: "main", cell: (row) => <Versions row={row} /> },
            { header: cveText.fixedIn, look: "tight", cell: ({ fixed }) => <Fixes fixed={fixed} /> },
          ]}
        />
      )}
    </Section>
  );
}

function Versions({ row: { ranges, symbols = [], distribution_rating } }: { row: Row }): ReactNode {
  const { shown, more } = useFirst(symbols, FIRST_SYMBOLS);
  return (
    <>
      {ranges.length > 0 ? <code>{ranges.join("; ")}</code> : <span className="muted">{cveText.notStated}</span>}
      <Rating rated={distribution_rating} />
      {symbols.length > 0 && (
        <small>
          {text.symbols}
          {shown.map((symbol, index) => (
            <Fragment key={symbol}>
              {index > 0 && ","} <code>{symbol}</code>
            </Fragment>
          ))}{" "}
          {more}
        </small>
      )}
    </>
  );
}
