import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/bundle.ts";

/** A path among the packages that scripts/fetch-sample-packages.sh has unpacked. */
export function packagePath(path: string): string {
  return join(ROOT, "node_modules", ".cache", "sample-packages", path);
}

export const LACKING_PACKAGES = !existsSync(packagePath("complete")) && "scripts/fetch-sample-packages.sh to be run";
