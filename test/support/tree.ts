import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempDir } from "./temp.ts";

/** A new folder with these files. `{ link }` makes a symbolic link. */
export function folderWith(files: Record<string, string | Buffer | { link: string }>): string {
  const folder = tempDir();
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "object" && "link" in content) symlinkSync(content.link, path);
    else writeFileSync(path, content);
  }
  return folder;
}
