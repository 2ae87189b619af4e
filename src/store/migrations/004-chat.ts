import type { Migration } from "kysely";

export const chat: Migration = {
  async up(db) {
    await db.schema
      .createTable("conversations")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("user_id", "text", (column) => column.notNull())
      .addColumn("title", "text", (column) => column.notNull())
      .addColumn("search_title", "text", (column) => column.notNull())
      .addColumn("created_at", "text", (column) => column.notNull())
      .addColumn("updated_at", "text", (column) => column.notNull())
      .execute();
    await db.schema
      .createIndex("conversations_of_user")
      .on("conversations")
      .columns(["user_id", "updated_at"])
      .execute();

    // The small columns come first: SQLite reads through a row to reach a later one.
    await db.schema
      .createTable("turns")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("conversation_id", "text", (column) =>
        column.notNull().references("conversations.id").onDelete("cascade"),
      )
      .addColumn("position", "integer", (column) => column.notNull())
      .addColumn("runner", "text")
      .addColumn("saved_at", "bigint", (column) => column.notNull())
      .addColumn("search_text", "text", (column) => column.notNull())
      .addColumn("turn", "text", (column) => column.notNull())
      .addColumn("exchange", "text", (column) => column.notNull())
      .addUniqueConstraint("turns_in_order", ["conversation_id", "position"])
      .execute();
    await db.schema.createIndex("turns_running").on("turns").column("runner").execute();

    await db.schema
      .createTable("evidence")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("turn_id", "text", (column) => column.notNull().references("turns.id").onDelete("cascade"))
      .addColumn("position", "integer", (column) => column.notNull())
      .addColumn("evidence", "text", (column) => column.notNull())
      .execute();
    await db.schema.createIndex("evidence_of_turn").on("evidence").column("turn_id").execute();
  },
};
