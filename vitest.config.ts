import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SlowFirst } from "./test/support/slow-first.ts";

export default defineConfig({
  test: {
    include: ["{src,test,ui,eval}/**/*.test.{ts,tsx}"],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/setup.ts",
    reporters: process.env.VIGIA_TEST_NO_SKIPS ? ["default", "./test/support/no-skips.ts"] : ["default"],
    // One more than the cores, because many tests wait for a process or a server.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    // Generous, because no test measures time: a limit here only ends a hang.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
