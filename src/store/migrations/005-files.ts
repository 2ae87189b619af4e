import type { Migration } from "kysely";

export const files: Migration = {
  async up(db) {
    await db.schema
      .createTable("files")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("user_id", "text", (column) => column.notNull())
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("size", "bigint", (column) => column.notNull())
      .addColumn("sha256", "text", (column) => column.notNull())
      .addColumn("status", "text", (column) => column.notNull())
      .addColumn("rule", "text")
      .addColumn("reason", "text")
      .addColumn("sandbox", "text")
      .addColumn("secret_count", "integer", (column) => column.notNull())
      .addColumn("attempts", "integer", (column) => column.notNull())
      .addColumn("leased_until", "text")
      .addColumn("created_at", "text", (column) => column.notNull())
      .addColumn("expires_at", "text")
      .execute();
    await db.schema.createIndex("files_of_user").on("files").columns(["user_id", "created_at"]).execute();
    await db.schema.createIndex("files_expiry").on("files").column("expires_at").execute();
    await db.schema.createIndex("files_lease").on("files").column("leased_until").execute();

    await db.schema
      .createTable("attachments")
      .addColumn("conversation_id", "text", (column) =>
        column.notNull().references("conversations.id").onDelete("cascade"),
      )
      .addColumn("file_id", "text", (column) => column.notNull().references("files.id").onDelete("cascade"))
      .addPrimaryKeyConstraint("attachments_key", ["conversation_id", "file_id"])
      .execute();
    await db.schema.createIndex("attachments_of_file").on("attachments").column("file_id").execute();
  },
};
