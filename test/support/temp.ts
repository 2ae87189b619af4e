import { mkdtempSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

/** A new, empty folder outside the project, removed when the run ends. */
export function tempDir(): string {
  return realpathSync(mkdtempSync(join(inject("tempFolder"), "t-")));
}
