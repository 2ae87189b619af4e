import { afterAll, beforeAll, describe } from "vitest";
import { testEnv } from "./app.ts";
import { describeWith } from "./needs.ts";
import { LACKS_POSTGRES, startPostgres } from "./postgres.ts";
import { startS3 } from "./s3.ts";
import { tempDir } from "./temp.ts";

export interface TeamStores {
  postgres: Awaited<ReturnType<typeof startPostgres>>;
  /** The environment of a new installation on an empty database and an empty part of the bucket. */
  newEnv(overrides?: Record<string, string>): Promise<Record<string, string>>;
}

/** Tests against a real PostgreSQL and a real S3 server, which run for as long as they do. */
function describeOnTeamStores(title: string, body: (stores: TeamStores) => void): void {
  describeWith({ programs: ["weed", "openssl"], lacking: LACKS_POSTGRES }, title, () => {
    let s3: Awaited<ReturnType<typeof startS3>>;
    const stores = {
      newEnv: async (overrides = {}) =>
        testEnv({ VIGIA_DATABASE_URL: await stores.postgres.newDatabase(), VIGIA_S3_URL: s3.newUrl(), ...overrides }),
    } as TeamStores;
    beforeAll(async () => {
      [stores.postgres, s3] = await Promise.all([startPostgres(tempDir()), startS3(tempDir())]);
    });
    afterAll(() => Promise.all([stores.postgres?.stop(), s3?.stop()]));
    body(stores);
  });
}

/** The same tests on the built-in stores and on a team's. `more` adds those that only make sense on a team's. */
export function describeOnBothStores(body: (newEnv: TeamStores["newEnv"]) => void, more: (stores: TeamStores) => void) {
  describe("on SQLite and a folder", () => body(async (overrides) => testEnv(overrides)));
  describeOnTeamStores("on PostgreSQL and S3", (stores) => {
    body(stores.newEnv);
    more(stores);
  });
}
