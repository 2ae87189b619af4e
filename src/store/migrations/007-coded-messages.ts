import type { Migration } from "kysely";

/** From here on, the JSON in any column may also hold `_coded` fields. What was stored before has only the text. */
export const codedMessages: Migration = {
  async up(db) {
    await db.schema.alterTable("files").addColumn("reason_coded", "text").execute();
  },
};
