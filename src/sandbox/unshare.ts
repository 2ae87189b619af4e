import { dirname } from "node:path";
import { type Confinement, FOLDER_INSIDE, type Isolation, NODE_INSIDE } from "./isolation.ts";
import { messages } from "./messages.ts";
import { permissionArguments } from "./process.ts";

// A user namespace may not drop a flag that the host's mount has, and /home and /tmp often have these two.
const READ_ONLY = "ro,nosuid,nodev";

/** Linux's own isolation, from util-linux alone: new namespaces and a new, empty root, under Node's permission model. */
export const unshare: Isolation = {
  name: "system",
  needs: {
    programs: ["unshare", "mount", "umount", "pivot_root", "setpriv", "mkdir", "ln"],
    install: messages.install_util_linux(),
  },

  async launch(confinement) {
    const { node, nodeArguments, memoryBytes, program } = confinement;
    return {
      dataLimitBytes: memoryBytes + node.reserved.dataBytes,
      command: [
        program("unshare"),
        ...["--user", "--map-root-user", "--net", "--mount", "--pid", "--ipc", "--uts", "--fork", "--kill-child"],
        ...["/bin/sh", "-ec", enterScript(confinement), "sh"],
        ...[NODE_INSIDE, ...permissionArguments(node, FOLDER_INSIDE), ...nodeArguments(FOLDER_INSIDE)],
      ],
    };
  },
};

/** A network namespace alone still lets a program connect to a Unix socket by its path. Changing the root ends that. */
function enterScript({ node, folder, scratch, program }: Confinement): string {
  const mount = [program("mount"), "--no-mtab"];
  const folders = [...node.folders.map((path) => [path, path]), [folder, FOLDER_INSIDE]] as const;
  // The last two programs run after the old root is gone.
  const files = [
    [node.executable, NODE_INSIDE],
    [program("umount"), "/umount"],
    [program("setpriv"), "/setpriv"],
  ] as const;
  // umount reads /proc. Once it has done its work, this link leads nowhere.
  const links = [...node.links, { path: "/proc", target: "old/proc" }];
  const emptyFolders = ["/old", ...folders.map(([, inside]) => inside), ...links.map(({ path }) => dirname(path))];
  return [
    quoted(...mount, "-t", "tmpfs", "-o", "size=64k", "none", scratch),
    quoted("cd", scratch),
    quoted(program("mkdir"), "-p", ...emptyFolders.map((path) => `.${path}`)),
    ...links.map(({ path, target }) => quoted(program("ln"), "-s", target, `.${path}`)),
    ...files.map(([, inside]) => `: > ${quoted(`.${inside}`)}`),
    ...[...folders, ...files].map(([source, inside]) =>
      quoted(...mount, "--rbind", "-o", READ_ONLY, source, `.${inside}`),
    ),
    quoted(...mount, "-o", "remount,bind,ro", scratch),
    quoted(program("pivot_root"), ".", "old"),
    "cd /",
    `export LD_LIBRARY_PATH=${quoted(node.libraryPath)}`,
    "/umount --no-mtab --no-canonicalize --lazy /old",
    "unset OLDPWD",
    'exec /setpriv --no-new-privs --securebits=+noroot,+noroot_locked "$@"',
  ].join("\n");
}

function quoted(...words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}
