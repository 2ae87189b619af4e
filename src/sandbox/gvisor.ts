import { randomUUID } from "node:crypto";
import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Confinement, FOLDER_INSIDE, type Isolation, NODE_INSIDE } from "./isolation.ts";
import { messages } from "./messages.ts";

/** A throwaway container on gVisor's own kernel, so that the program makes no system call to the host's. */
export const gvisor: Isolation = {
  name: "gvisor",
  needs: { programs: ["runsc"], install: messages.install_gvisor() },
  pitfall: messages.avoid_nosuid(),

  async launch(confinement) {
    const { scratch, program } = confinement;
    await makeRoot(join(scratch, "root"), confinement);
    await writeFile(join(scratch, "config.json"), JSON.stringify(containerConfig(confinement)), { mode: 0o600 });
    const id = `vigia-${randomUUID().slice(0, 13)}`;
    const runsc = [program("runsc"), `--root=${join(scratch, "state")}`, "--network=none", "--ignore-cgroups"];
    if (process.getuid?.() !== 0) runsc.push("--rootless");
    return {
      command: [...runsc, "run", "--bundle", scratch, id],
      cleanUp: [...runsc, "delete", "--force", id],
    };
  },
};

/** Nothing but mount points and links. */
async function makeRoot(root: string, { node }: Confinement): Promise<void> {
  for (const path of ["/proc", "/dev", "/sys", "/tmp", FOLDER_INSIDE, ...node.folders]) {
    await mkdir(join(root, path), { recursive: true });
  }
  for (const { path, target } of node.links) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await symlink(target, join(root, path));
  }
  // gVisor gives an empty /tmp a writable file system, which no cap would count.
  await writeFile(join(root, "tmp", ".keep"), "");
  await writeFile(join(root, NODE_INSIDE), "");
}

/** As the OCI runtime specification has it. */
function containerConfig({ node, folder, nodeArguments, env, memoryBytes, scratch }: Confinement): object {
  const readOnly = (source: string, destination = source): object => ({
    type: "bind",
    source,
    destination,
    options: ["rbind", "ro", "nosuid", "nodev"],
  });
  // gVisor ignores RLIMIT_DATA, so memory is capped by address space.
  const addressBytes = memoryBytes + node.reserved.addressBytes;
  return {
    ociVersion: "1.0.2",
    root: { path: join(scratch, "root"), readonly: true },
    process: {
      // To gVisor's kernel our files belong to user 0, and a strict umask lets no other read them. It has no capability.
      user: { uid: 0, gid: 0 },
      capabilities: {},
      noNewPrivileges: true,
      cwd: "/",
      env: Object.entries({ ...env, LD_LIBRARY_PATH: node.libraryPath }).map(([name, value]) => `${name}=${value}`),
      rlimits: [{ type: "RLIMIT_AS", soft: addressBytes, hard: addressBytes }],
      // With its trap handler, WebAssembly reserves 10 GB of address space for each memory.
      args: [NODE_INSIDE, "--disable-wasm-trap-handler", ...nodeArguments(FOLDER_INSIDE)],
    },
    mounts: [
      ...node.folders.map((path) => readOnly(path)),
      readOnly(node.executable, NODE_INSIDE),
      readOnly(folder, FOLDER_INSIDE),
    ],
    linux: { namespaces: ["pid", "network", "ipc", "uts", "mount"].map((type) => ({ type })) },
  };
}
