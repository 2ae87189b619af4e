import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** For `describeWith`: every sandbox but "process" needs them. */
export const LACKS_NAMESPACES = spawnSync("unshare", ["-Urn", "true"]).status !== 0 && "user namespaces";

/** Uploads through the API, and returns the settled File. */
export async function upload(user, name: string, body: string | Buffer) {
  return (await user.api("/v1/files?wait=1", { body, headers: { "x-file-name": encodeURIComponent(name) } })).body;
}

/** The files under an installation's VIGIA_HOME in which `text` stands. */
export function filesHolding({ env }, text: string): string[] {
  return readdirSync(env.VIGIA_HOME, { recursive: true, encoding: "utf8" }).filter((path) => {
    try {
      return readFileSync(join(env.VIGIA_HOME, path)).includes(text);
    } catch {
      // A folder, or a file that has just been removed.
      return false;
    }
  });
}
