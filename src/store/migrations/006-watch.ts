import type { Migration } from "kysely";

export const watch: Migration = {
  async up(db) {
    await db.schema
      .createTable("watched_stacks")
      .addColumn("path", "text", (column) => column.primaryKey())
      .addColumn("seen", "text", (column) => column.notNull())
      .addColumn("checked_at", "text", (column) => column.notNull())
      .execute();
  },
};
