import type { Blobs } from "../store/blobs.ts";
import type { UserDb } from "../store/user-db.ts";
import type { App } from "./app.ts";
import { bucketAt, checkedDatabaseUrl } from "./store-urls.ts";

// Each kind of store is loaded only where it is in use.

export async function openUserDb(app: App): Promise<UserDb> {
  const url = app.settings.variable("VIGIA_DATABASE_URL");
  return url
    ? (await import("../store/postgres-user-db.ts")).openPostgresUserDb(checkedDatabaseUrl(url).href)
    : (await import("../store/sqlite-user-db.ts")).openSqliteUserDb(app.path("users.db"));
}

export async function openBlobs(app: App): Promise<Blobs> {
  const url = app.settings.variable("VIGIA_S3_URL");
  return url
    ? (await import("../net/s3.ts")).s3Blobs(bucketAt(url, app.settings, app.network))
    : (await import("../store/blobs.ts")).folderBlobs(app.path("files", "blobs"));
}
