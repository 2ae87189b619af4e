import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,test,ui}/**/*.test.{ts,tsx}"],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/setup.ts",
    // Generous, because no test measures time: a limit here only ends a hang.
    testTimeout: 120_000,
    hookTimeout: 240_000,
  },
});
