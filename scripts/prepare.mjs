// npm runs this after `npm ci`, before `npm pack`, and when installing from a git URL. It is plain JavaScript because
// in the last case nothing is installed yet: a global install passes its own settings down, and so leaves out the
// packages that the build needs.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

/** @param {string[]} args */
function npm(...args) {
  execFileSync("npm", [...args, "--global=false", "--location=project", "--prefix", process.cwd()], {
    stdio: ["ignore", 2, 2],
  });
}

if (!existsSync("node_modules/esbuild")) npm("ci", "--include=dev", "--ignore-scripts");
npm("run", "--silent", "build");
