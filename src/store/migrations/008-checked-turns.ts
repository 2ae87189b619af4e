import type { Migration } from "kysely";

/**
 * From here on, a turn has `unchecked`, `key_facts` and `corrects`, and its message may be vigia's own. No table changes:
 * this makes an older release refuse the database, where it would take a correction for an empty message.
 */
export const checkedTurns: Migration = {
  async up() {},
};
