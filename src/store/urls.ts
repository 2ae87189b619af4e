import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";

/** A bucket, and the keys that sign requests to it. */
interface BucketAddress {
  origin: string;
  name: string;
  /** Empty, or ending in a slash. */
  prefix: string;
  signer: Keys & { region: string };
}

interface Keys {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken: string | undefined;
}

/** Reads one of Amazon's environment variables. */
type Variable = (name: string) => string | undefined;

const DEFAULT_REGION = "us-east-1";

export function checkedDatabaseUrl(typed: string): URL {
  const url = URL.parse(typed);
  if (url?.protocol === "postgres:" || url?.protocol === "postgresql:") return url;
  throw invalidInput(messages.database_url_malformed());
}

/** `https://KEY:SECRET@HOST/BUCKET/PREFIX` for any S3 server, or `s3://BUCKET/PREFIX` for Amazon's. */
export function bucketAt(typed: string, variable: Variable): BucketAddress {
  const url = URL.parse(typed);
  const isAmazon = url?.protocol === "s3:";
  const [name, ...folders] = `${isAmazon ? url.host : ""}/${url?.pathname}`.split("/").filter(Boolean);
  const isWellFormed = url && name && [name, ...folders].every((part) => /^\w[\w.-]*$/.test(part));
  if (!isWellFormed || !(isAmazon || /^https?:$/.test(url.protocol))) {
    throw invalidInput(messages.s3_url_malformed());
  }
  const region = url.searchParams.get("region") ?? variable("AWS_REGION") ?? DEFAULT_REGION;
  if (!/^[\w-]+$/.test(region)) throw invalidInput(messages.s3_region_malformed());
  const origin = isAmazon ? (variable("AWS_ENDPOINT_URL") ?? `https://s3.${region}.amazonaws.com`) : url.origin;
  return {
    origin: URL.parse(origin)?.origin ?? origin,
    name,
    prefix: folders.map((folder) => `${folder}/`).join(""),
    signer: { ...keysOf(url, variable), region },
  };
}

function keysOf({ username, password }: URL, variable: Variable): Keys {
  const accessKeyId = username ? decoded(username) : variable("AWS_ACCESS_KEY_ID");
  const secretAccessKey = username ? decoded(password) : variable("AWS_SECRET_ACCESS_KEY");
  if (!accessKeyId || !secretAccessKey) {
    throw invalidInput(messages.s3_keys_missing());
  }
  return { accessKeyId, secretAccessKey, sessionToken: username ? undefined : variable("AWS_SESSION_TOKEN") };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw invalidInput(messages.s3_keys_unreadable());
  }
}
