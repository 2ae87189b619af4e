import type { Check } from "../core/check.ts";
import { type ConfiguredStores, checkStores, pingStores } from "../store/health.ts";
import type { App } from "./app.ts";

export interface StoresPart {
  ping(): Promise<void>;
  checks(): Promise<Check[]>;
}

/** The health of the two stores of user data. */
export async function storesPart(app: App): Promise<StoresPart> {
  const stores: ConfiguredStores = {
    openDb: app.userDb,
    openBlobs: app.blobs,
    databaseUrl: app.settings.variable("VIGIA_DATABASE_URL"),
    usesS3: app.settings.variable("VIGIA_S3_URL") !== undefined,
  };
  return { ping: () => pingStores(stores), checks: () => checkStores(stores) };
}
