import { realpathSync } from "node:fs";
import type { Isolation } from "./isolation.ts";
import { messages } from "./messages.ts";
import { permissionArguments } from "./process.ts";

// Where macOS keeps its loader and libraries, and where Homebrew keeps those of its Node.
const LIBRARY_FOLDERS = ["/System/Library", "/System/Volumes/Preboot/Cryptexes", "/usr/lib", "/private/var/db/dyld"];
const OPENSSL_SETTINGS = '(regex #"^/(opt/homebrew|usr/local)/etc/openssl[^/]*/openssl\\.cnf$")';

/** macOS's own isolation: a profile that denies whatever it does not name, under Node's permission model. */
export const seatbelt: Isolation = {
  name: "system",
  needs: { programs: ["sandbox-exec"], install: messages.restore_sandbox_exec() },

  async launch({ node, folder, nodeArguments, program }) {
    const readable = [...LIBRARY_FOLDERS, ...[folder, ...node.folders].map((path) => realpathSync(path))];
    const executable = `(literal ${JSON.stringify(node.executable)})`;
    const subpaths = readable.map((path) => `(subpath ${JSON.stringify(path)})`).join(" ");
    const profile = [
      "(version 1)",
      "(deny default)",
      `(allow process-exec ${executable})`,
      `(allow file-read* file-map-executable ${executable} ${subpaths})`,
      `(allow file-read* (literal "/") (literal "/dev/null") (literal "/dev/urandom") ${OPENSSL_SETTINGS})`,
      "(allow file-read-metadata)",
      "(allow sysctl-read)",
      '(deny sysctl-read (sysctl-name-prefix "kern.proc"))',
      "(allow signal process-info* (target self))",
    ].join("\n");
    return {
      command: [
        ...[program("sandbox-exec"), "-p", profile],
        ...[node.executable, ...permissionArguments(node, folder), ...nodeArguments(folder)],
      ],
    };
  },
};
