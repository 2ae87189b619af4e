import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { ROOT } from "../../scripts/bundle.ts";
import { ENTER, UNSHARE } from "./namespace.ts";
import { describeWith } from "./needs.ts";
import { tempDir } from "./temp.ts";

const DEADLINE_MS = 300_000;

/**
 * Tests that run in a network namespace with no way out, so that even with a guard broken they reach only their own
 * servers. Outside it they are one test, which runs `file` again inside. Whatever they start ends with the namespace.
 */
export function describeSealed(file: string, programs: string[], title: string, body: () => void): void {
  if (process.env.VIGIA_TEST_SEALED) {
    expect(Object.keys(networkInterfaces())).toEqual(["lo"]);
    describe(title, body);
    return;
  }
  const lacking = spawnSync("unshare", [...UNSHARE, "true"]).status !== 0 && "Linux namespaces";
  describeWith({ programs: ["unshare", "ip", "mount", "openssl", ...programs], lacking }, title, () => {
    it("passes in a network with no way out", { timeout: DEADLINE_MS + 10_000 }, async () => {
      const folder = tempDir();
      const report = join(folder, "report.json");
      const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", fileURLToPath(file)];
      const reporters = ["--reporter=verbose", "--reporter=json", `--outputFile=${report}`];
      const env = { PATH: process.env.PATH, HOME: folder, NO_COLOR: "1", VIGIA_TEST_SEALED: folder };
      const options = { cwd: ROOT, env, timeout: DEADLINE_MS, killSignal: "SIGKILL" } as const;
      await promisify(execFile)("unshare", [...UNSHARE, "sh", "-c", ENTER, "sh", ...vitest, ...reporters], options);
      const { numPassedTests, numTotalTests } = JSON.parse(readFileSync(report, "utf8"));
      expect(numPassedTests).toBe(Math.max(1, numTotalTests));
    });
  });
}
