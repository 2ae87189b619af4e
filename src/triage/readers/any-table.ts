import * as fields from "./fields.ts";
import { type Cells, tableReader } from "./table.ts";

/** A table of any other scanner, or one that a person made, read by the names of its columns. */
export const anyTable = tableReader(
  "table",
  () => true,
  (cells, columns) => ({
    ids: idsOf(cells, columns),
    assets: fields.assetsIn(cells.first(...fields.ASSET_FIELDS)),
    package: {
      name: cells.first(...fields.PACKAGE_FIELDS),
      version: cells.first(...fields.VERSION_FIELDS),
      fixed: cells.first(...fields.FIX_FIELDS),
    },
    closedAs: fields.closedStatus(cells.first(...fields.STATUS_FIELDS), {
      namesFix: columns.some((column) => fields.FIX_FIELDS.includes(column)),
    }),
  }),
);

/** From the surest columns that have any. Without a column for ids, even a description is where they are kept. */
function idsOf(cells: Cells, columns: readonly string[]): string[] {
  const isIdColumn = (column: string): boolean => fields.ID_FIELD.test(column);
  const choices = [
    (column: string) => isIdColumn(column) || column === "id" || column === "advisory",
    (column: string) => fields.TITLE_FIELD.test(column),
  ];
  if (!columns.some(isIdColumn))
    choices.push(
      (column) => !fields.MENTION_FIELD.test(column),
      () => true,
    );
  for (const isWanted of choices) {
    const ids = cells.idsUnder(isWanted);
    if (ids.length > 0) return ids;
  }
  return [];
}
