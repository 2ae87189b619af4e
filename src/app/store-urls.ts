import { invalidInput } from "../core/problem.ts";
import type { Network } from "../net/network.ts";
import type { Bucket } from "../net/s3.ts";
import type { Settings } from "./settings.ts";

// Neither URL is ever repeated in an error: each may hold a password.
const ENCODE_HINT = "Percent-encode any / # ? or % in a password.";
const DEFAULT_REGION = "us-east-1";

export function checkedDatabaseUrl(typed: string): URL {
  const url = URL.parse(typed);
  if (url?.protocol === "postgres:" || url?.protocol === "postgresql:") return url;
  throw invalidInput(`VIGIA_DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE. ${ENCODE_HINT}`);
}

/** `https://KEY:SECRET@HOST/BUCKET/PREFIX` for any S3 server, or `s3://BUCKET/PREFIX` for Amazon's. */
export function bucketAt(typed: string, { variable }: Settings, network: Network): Bucket {
  const url = URL.parse(typed);
  const isAmazon = url?.protocol === "s3:";
  const [name, ...folders] = `${isAmazon ? url.host : ""}/${url?.pathname}`.split("/").filter(Boolean);
  const isWellFormed = url && name && [name, ...folders].every((part) => /^\w[\w.-]*$/.test(part));
  if (!isWellFormed || !(isAmazon || /^https?:$/.test(url.protocol))) {
    throw invalidInput(
      `VIGIA_S3_URL must look like https://KEY:SECRET@HOST/BUCKET, or s3://BUCKET for Amazon S3. ${ENCODE_HINT}`,
    );
  }
  const region = url.searchParams.get("region") ?? variable("AWS_REGION") ?? DEFAULT_REGION;
  if (!/^[\w-]+$/.test(region)) throw invalidInput("The region of VIGIA_S3_URL must be a name such as eu-west-1.");
  const origin = isAmazon ? (variable("AWS_ENDPOINT_URL") ?? `https://s3.${region}.amazonaws.com`) : url.origin;
  return {
    server: network.configured(URL.parse(origin)?.origin ?? origin, "AWS_ENDPOINT_URL"),
    name,
    prefix: folders.map((folder) => `${folder}/`).join(""),
    signer: { ...keysOf(url, variable), region },
  };
}

function keysOf({ username, password }: URL, variable: Settings["variable"]): Omit<Bucket["signer"], "region"> {
  const accessKeyId = username ? decoded(username) : variable("AWS_ACCESS_KEY_ID");
  const secretAccessKey = username ? decoded(password) : variable("AWS_SECRET_ACCESS_KEY");
  if (!accessKeyId || !secretAccessKey) {
    throw invalidInput("VIGIA_S3_URL needs keys: KEY:SECRET@ in it, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
  }
  return { accessKeyId, secretAccessKey, sessionToken: username ? undefined : variable("AWS_SESSION_TOKEN") };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw invalidInput(`The keys in VIGIA_S3_URL cannot be read. ${ENCODE_HINT}`);
  }
}
