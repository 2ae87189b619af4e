import { join } from "node:path";
import type { Network } from "../net/network.ts";
import type { Blobs } from "../store/blobs.ts";
import { bucketAt, checkedDatabaseUrl } from "../store/urls.ts";
import type { UserDb } from "../store/user-db.ts";
import type { Settings } from "./settings.ts";

// Each kind of store is loaded only where it is in use.

export async function openUserDb(settings: Settings): Promise<UserDb> {
  const url = settings.variable("VIGIA_DATABASE_URL");
  return url
    ? (await import("../store/postgres-user-db.ts")).openPostgresUserDb(checkedDatabaseUrl(url).href)
    : (await import("../store/sqlite-user-db.ts")).openSqliteUserDb(join(settings.home, "users.db"));
}

export async function openBlobs(settings: Settings, network: Network): Promise<Blobs> {
  const url = settings.variable("VIGIA_S3_URL");
  if (!url) return (await import("../store/blobs.ts")).folderBlobs(join(settings.home, "files", "blobs"));
  const { origin, ...bucket } = bucketAt(url, settings.variable);
  const server = network.configured(origin, "AWS_ENDPOINT_URL");
  return (await import("../net/s3.ts")).s3Blobs({ server, ...bucket });
}
