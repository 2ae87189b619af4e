import { expect, it, vi } from "vitest";
import { createMonitor } from "./monitor.ts";

it("logs a bug's kind and place, and nothing of its message, even what looks like a stack", () => {
  const log = { error: vi.fn() };
  createMonitor(log, async () => []).bug(new TypeError("Cannot use private text\n    at privateFunction (app.js:1:1)"));
  const [entry] = log.error.mock.calls[0];
  expect(entry.error).toBe("TypeError");
  expect(entry.stack[0]).toContain("monitor.test.ts");
  expect(JSON.stringify(entry)).not.toContain("private");
});
