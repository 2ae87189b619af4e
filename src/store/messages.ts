import { defineMessages } from "../core/message.ts";

// Neither store's URL is ever a value: each may hold a password.
const ENCODE_HINT = "Percent-encode any / # ? or % in a password.";

export const messages = defineMessages("store", {
  // The user database.
  database_url_malformed: () =>
    `VIGIA_DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE. ${ENCODE_HINT}`,
  database_encoding: ({ encoding }: { encoding: string | undefined }) =>
    `The database of VIGIA_DATABASE_URL is in ${encoding}, which cannot hold all text. Make one with: createdb -E UTF8 -T template0 vigia`,
  database_down: ({ cause }: { cause: string }) => `The database is not available (${cause}). Try again shortly.`,
  database_tls_failed: ({ cause }: { cause: string }) =>
    `The database is not available (${cause}). Check the host, sslmode and sslrootcert in VIGIA_DATABASE_URL: the server's certificate must name that host and be trusted.`,
  database_timed_out: () => "The database did not answer in time.",
  database_file_unusable: ({ path, cause }: { path: string; cause: string }) =>
    `${path} cannot be used: ${cause}. Check it with: vigia doctor`,
  database_newer: () => "The user database was written by a newer release of vigia. Upgrade vigia to open it.",
  upgrade_failed: ({ cause }: { cause: string }) =>
    `The user database could not be upgraded, and is as it was: ${cause}`,

  // The file store.
  s3_url_malformed: () =>
    `VIGIA_S3_URL must look like https://KEY:SECRET@HOST/BUCKET, or s3://BUCKET for Amazon S3. ${ENCODE_HINT}`,
  s3_region_malformed: () => "The region of VIGIA_S3_URL must be a name such as eu-west-1.",
  s3_keys_missing: () => "VIGIA_S3_URL needs keys: KEY:SECRET@ in it, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.",
  s3_keys_unreadable: () => `The keys in VIGIA_S3_URL cannot be read. ${ENCODE_HINT}`,
  blobs_timed_out: () => "The file store did not answer in time.",
  content_gone: () => "Its stored content is gone.",

  // Mirrors.
  mirror_unreadable: ({ path, cause }: { path: string; cause: string }) =>
    `${path} cannot be opened: ${cause}. To rebuild it, delete it and run "vigia sync".`,
  mirror_newer: () => "it was written by a newer release of vigia",
  sync_running: () => "Another sync of this mirror is running, perhaps in `vigia serve`. Try again when it ends.",

  // Checks.
  database_title: () => "User database",
  in_sqlite: () => "SQLite, in the data folder.",
  in_postgres: ({ place }: { place: string }) => `PostgreSQL at ${place}.`,
  check_postgres: () => "Check VIGIA_DATABASE_URL, and that PostgreSQL runs.",
  check_sqlite: () => "Check the data folder. If users.db is damaged, move it away and run: vigia restore FILE",
  blobs_title: () => "File store",
  in_folder: () => "In the data folder.",
  in_unshared_folder: () => "In the data folder, where other replicas cannot read the files.",
  share_blobs: () => "With more than one replica, set VIGIA_S3_URL.",
  in_s3: ({ place }: { place: string }) => `S3 at ${place}`,
  check_s3: () => "Check VIGIA_S3_URL: the bucket must exist, and the keys must allow list, get, put and delete.",
});
