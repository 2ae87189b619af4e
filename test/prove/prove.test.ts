import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { ROOT } from "../../scripts/bundle.ts";
import { built } from "../support/build.ts";
import { UNSHARE } from "../support/namespace.ts";
import { describeWith } from "../support/needs.ts";
import { LACKS_POSTGRES } from "../support/postgres.ts";

const programs = ["weed", "unshare", "ip", "mount", "openssl", "prlimit"];
const lacking = LACKS_POSTGRES || (spawnSync("unshare", [...UNSHARE, "true"]).status !== 0 && "Linux namespaces");

describeWith({ programs, lacking }, "a team's installation", () => {
  it("holds in the quick form of every proof", { timeout: 600_000 }, async () => {
    const args = ["--import", "tsx", "test/prove/prove.ts", "--quick", "--build", await built()];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: ROOT }).catch((error) => error);
    expect(stdout.match(/^\w+: held/gm), stdout + stderr).toHaveLength(8);
  });
});
