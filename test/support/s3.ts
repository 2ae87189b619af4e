import { spawn } from "node:child_process";
import { once } from "node:events";
import { AwsV4Signer } from "aws4fetch";
import { reservedPort } from "./ports.ts";
import { until } from "./until.ts";

/** With characters that a URL must encode. */
const KEYS = { accessKeyId: "test", secretAccessKey: "made/up+secret", region: "us-east-1" };

/** SeaweedFS, which checks signatures, with its data in `folder`. */
export async function startS3(folder: string) {
  const ports = new Map<string, number>();
  for (const service of ["s3", "master", "volume", "filer"]) {
    for (const flag of ["port", "port.grpc"]) ports.set(`-${service}.${flag}`, await reservedPort());
  }
  const host = `127.0.0.1:${ports.get("-s3.port")}`;
  const child = spawn(
    "weed",
    [
      ...["server", `-dir=${folder}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", "-s3.port.iceberg=0"],
      ...["-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=256", "-volume.max=100"],
      ...[...ports].map(([flag, port]) => `${flag}=${port}`),
    ],
    {
      cwd: folder,
      stdio: "ignore",
      env: {
        PATH: process.env.PATH,
        TMPDIR: folder,
        AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
        AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
      },
    },
  );
  const ended = once(child, "exit");

  async function put(path: string, body = "") {
    const { url, headers } = await new AwsV4Signer({
      ...KEYS,
      service: "s3",
      method: "PUT",
      url: `http://${host}${path}`,
    }).sign();
    return (await fetch(url, { method: "PUT", headers, body: Buffer.from(body) })).ok;
  }
  await until("SeaweedFS has made the bucket", () => put("/vigia"));
  await until("SeaweedFS stores an object", () => put("/vigia/first", "object"));

  let prefixes = 0;
  return {
    /** A VIGIA_S3_URL with nothing under it. */
    newUrl: () => `http://${KEYS.accessKeyId}:${encodeURIComponent(KEYS.secretAccessKey)}@${host}/vigia/${++prefixes}`,
    async stop() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}
