import type { Migration } from "kysely";

export const rateCounter: Migration = {
  async up(db) {
    await db.schema
      .createTable("rate_events")
      .addColumn("bucket", "text", (column) => column.notNull())
      .addColumn("member", "text", (column) => column.notNull())
      .addColumn("expires_at", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("rate_events_key", ["bucket", "member"])
      .execute();
    await db.schema.createIndex("rate_events_expiry").on("rate_events").column("expires_at").execute();
  },
};
