import { chmodSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives the run a folder for temporary files, and one to build into, inside the project, where SQLite is found. */
export default function setup(project) {
  const cache = join(project.config.root, "node_modules", ".cache");
  mkdirSync(cache, { recursive: true });
  const folders = {
    runFolder: mkdtempSync(join(cache, "vigia-test-")),
    tempFolder: mkdtempSync(join(tmpdir(), "vigia-")),
  };
  for (const [name, folder] of Object.entries(folders)) {
    // Sandboxes and test servers run as other users.
    chmodSync(folder, 0o755);
    project.provide(name, folder);
  }
  return () => {
    for (const folder of Object.values(folders)) rmSync(folder, { recursive: true, force: true });
  };
}
