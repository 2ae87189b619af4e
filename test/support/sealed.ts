import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { ROOT } from "../../scripts/bundle.ts";
import { describeWith } from "./needs.ts";
import { tempDir } from "./temp.ts";

/** Public by every rule, but here it exists only on the namespace's loopback. */
export const PUBLIC_ADDRESS = "11.22.33.44";
export const SITE_HOST = "site.vigia.test";

/** The namespace's own `hosts` file, and `key.pem` and `cert.pem` for SITE_HOST, which its processes trust. */
export const sealedFile = (name: string) => join(process.env.VIGIA_TEST_SEALED, name);

const UNSHARE = ["--user", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];
const DEADLINE_MS = 300_000;

const ENTER = `set -e; PATH=$PATH:/usr/sbin:/sbin; cd "$VIGIA_TEST_SEALED"
ip link set lo up; ip addr add ${PUBLIC_ADDRESS}/32 dev lo
echo '127.0.0.1 localhost' >hosts; echo 'nameserver 127.0.0.1' >resolv.conf
mount --bind hosts /etc/hosts; mount --bind resolv.conf /etc/resolv.conf
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${SITE_HOST} \
  -addext subjectAltName=DNS:${SITE_HOST} -keyout key.pem -out cert.pem 2>/dev/null
cd "$OLDPWD"; NODE_EXTRA_CA_CERTS="$VIGIA_TEST_SEALED/cert.pem" "$@"`;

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
