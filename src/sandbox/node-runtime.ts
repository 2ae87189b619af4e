import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { MIB } from "../core/limits.ts";

/** What a new, empty root needs for this very Node to start in it, wherever it is installed. */
export interface NodeRuntime {
  executable: string;
  /** Folders of shared libraries, to be shown read-only at the same paths. */
  folders: string[];
  /** Such as /lib → usr/lib, to be made again. */
  links: { path: string; target: string }[];
  /** For LD_LIBRARY_PATH: the new root has neither the loader's cache nor a /proc to resolve $ORIGIN by. */
  libraryPath: string;
  /** Node's permission model, under the name that this release gives it. */
  permissionFlag: string;
  /** What Node reserves before it runs any code, which a memory cap must leave room for. */
  reserved: { dataBytes: number; addressBytes: number };
}

// Distributions keep parts of their own build of Node under /usr/share.
const SYSTEM_FOLDERS = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/usr/share/nodejs", "/usr/share/node"];

export function nodeRuntime(): NodeRuntime {
  const libraryFolders = [...new Set(loadedLibraries().map((path) => dirname(resolve(path))))];
  const system = SYSTEM_FOLDERS.filter((path) => existsSync(path));
  const links = system.filter((path) => lstatSync(path).isSymbolicLink());
  const elsewhere = libraryFolders.filter((folder) => !system.some((root) => `${folder}/`.startsWith(`${root}/`)));
  const isNode20 = process.versions.node.startsWith("20.");
  return {
    executable: realpathSync(process.execPath),
    folders: [...system.filter((path) => !links.includes(path)), ...elsewhere],
    links: links.map((path) => ({ path, target: readlinkSync(path) })),
    libraryPath: libraryFolders.join(":"),
    permissionFlag: process.allowedNodeEnvironmentFlags.has("--permission")
      ? "--permission"
      : "--experimental-permission",
    // Measured on Node 20 and 24. Later releases reserve a range for compiled code as they start.
    reserved: isNode20
      ? { dataBytes: 64 * MIB, addressBytes: 976 * MIB }
      : { dataBytes: 576 * MIB, addressBytes: 1376 * MIB },
  };
}

/** Node's own libraries. An add-on, such as SQLite, belongs to this process and not to the sandbox. */
function loadedLibraries(): string[] {
  // Without this, a report looks up the name of every peer that has a connection open.
  Object.assign(process.report, { excludeNetwork: true });
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  return sharedObjects.filter((path) => isAbsolute(path) && /\.(so|dylib)(\.|$)/.test(path));
}
