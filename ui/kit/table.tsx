import { type ReactNode, useState } from "react";
import { Button } from "./buttons.tsx";
import { common } from "./text.ts";

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** "key" names the row and "main" takes the spare width. In a folded row each has a line of its own. */
  look?: "key" | "main" | "number" | "tight";
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  /** How many rows show before "Show more". */
  first?: number;
  /** Where there is little room, each row becomes a small block in place of scrolling sideways. */
  folds?: boolean;
}

export function Table<Row>({ label, columns, rows, first = 25, folds = false }: TableProps<Row>): ReactNode {
  const { shown, more } = useFirst(rows, first);
  return (
    <div className={folds ? "table folds" : "table"}>
      <div className="table-scroll" tabIndex={folds ? undefined : 0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map(({ header, look }) => (
                <th key={header} scope="col" className={look}>
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={index}>
                {columns.map(({ header, look, cell }) => (
                  <td key={header} className={look} data-label={header}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </div>
  );
}

const MORE_AT_ONCE = 200;

/** The start of a list that may have thousands of items, and the button that shows more. */
export function useFirst<Item>(items: readonly Item[], first: number): { shown: Item[]; more: ReactNode } {
  const [added, setAdded] = useState(0);
  const shown = items.slice(0, first + added);
  const more = shown.length < items.length && (
    <Button look="quiet" onClick={() => setAdded(added + MORE_AT_ONCE)}>
      {common.showMore(items.length - shown.length)}
    </Button>
  );
  return { shown, more };
}
