import { expect, it } from "vitest";
import { tempDir } from "../../../test/support/temp.ts";
import { MIB } from "../../core/limits.ts";
import { runInBest } from "../../sandbox/policy.ts";
import { createSandbox } from "../../sandbox/sandbox.ts";
import { explainNoSandbox } from "./no-sandbox.ts";

it("says what to install when an exposed server lacks gVisor", async () => {
  const policy = { named: undefined, exposed: true };
  const caps = { memoryBytes: 256 * MIB, timeMs: 60_000, outputBytes: MIB };
  const sandbox = createSandbox({ searchPath: tempDir(), scratch: tempDir(), caps });
  const attempt = await runInBest(sandbox, policy, { folder: tempDir(), entry: "none.cjs", env: {}, stdin: "ignore" });
  expect(attempt.sandbox).toBeNull();
  const { detail, remedy } = explainNoSandbox(policy, attempt.passedOver);
  expect(remedy.text).toMatch(/apt install runsc.*VIGIA_SANDBOX/);
  const fault = { code: "sandbox.not_installed", values: { program: "runsc" } };
  expect(detail).toMatchObject({
    code: "files.gvisor_required",
    values: { faults: [{ values: { sandbox: "gvisor", fault } }] },
  });
});
