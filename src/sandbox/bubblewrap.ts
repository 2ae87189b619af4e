import { FOLDER_INSIDE, type Isolation, NODE_INSIDE } from "./isolation.ts";
import { messages } from "./messages.ts";

const NOBODY = "65534";

/** New namespaces of every kind on the host's kernel, around an empty, read-only root. */
export const bubblewrap: Isolation = {
  name: "bubblewrap",
  needs: { programs: ["bwrap"], install: messages.install_bubblewrap() },

  async launch({ node, folder, nodeArguments, memoryBytes, program }) {
    return {
      dataLimitBytes: memoryBytes + node.reserved.dataBytes,
      command: [
        program("bwrap"),
        ...["--unshare-all", "--unshare-user", "--uid", NOBODY, "--gid", NOBODY, "--cap-drop", "ALL"],
        ...["--die-with-parent", "--new-session", "--setenv", "LD_LIBRARY_PATH", node.libraryPath],
        ...node.folders.flatMap((path) => ["--ro-bind", path, path]),
        ...node.links.flatMap(({ path, target }) => ["--symlink", target, path]),
        ...["--ro-bind", node.executable, NODE_INSIDE, "--ro-bind", folder, FOLDER_INSIDE],
        ...["--remount-ro", "/", "--chdir", "/"],
        ...[NODE_INSIDE, ...nodeArguments(FOLDER_INSIDE)],
      ],
    };
  },
};
