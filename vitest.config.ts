import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,test,ui}/**/*.test.{ts,tsx}"],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/setup.ts",
    reporters: process.env.VIGIA_TEST_NO_SKIPS ? ["default", "./test/support/no-skips.ts"] : ["default"],
    maxWorkers: "100%",
    // Generous, because no test measures time: a limit here only ends a hang.
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
