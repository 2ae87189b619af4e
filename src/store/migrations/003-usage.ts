import type { Migration } from "kysely";

export const usage: Migration = {
  async up(db) {
    await db.schema
      .createTable("usage")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("at", "text", (column) => column.notNull())
      .addColumn("user_id", "text", (column) => column.notNull())
      .addColumn("key_id", "text")
      .addColumn("surface", "text", (column) => column.notNull())
      .addColumn("model", "text", (column) => column.notNull())
      .addColumn("input_tokens", "bigint", (column) => column.notNull())
      .addColumn("cached_input_tokens", "bigint", (column) => column.notNull())
      .addColumn("cache_write_tokens", "bigint", (column) => column.notNull())
      .addColumn("output_tokens", "bigint", (column) => column.notNull())
      .addColumn("reasoning_tokens", "bigint", (column) => column.notNull())
      .addColumn("cost_nanos", "bigint", (column) => column.notNull())
      .addColumn("estimated", "integer", (column) => column.notNull())
      .execute();
    // With the cost in it, a budget is checked from the index alone.
    await db.schema.createIndex("usage_by_user").on("usage").columns(["user_id", "at", "cost_nanos"]).execute();
    await db.schema
      .createTable("user_limits")
      .addColumn("user_id", "text", (column) => column.primaryKey().references("users.id"))
      .addColumn("monthly_budget_nanos", "bigint")
      .addColumn("requests_per_minute", "integer")
      .execute();
  },
};
