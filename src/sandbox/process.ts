import type { Isolation } from "./isolation.ts";
import type { NodeRuntime } from "./node-runtime.ts";

/** Node's permission model alone. It keeps a program from files but not from the network, so it is never a default. */
export const plainProcess: Isolation = {
  name: "process",

  async launch({ node, folder, nodeArguments, memoryBytes }) {
    return {
      ...(process.platform === "linux" ? { dataLimitBytes: memoryBytes + node.reserved.dataBytes } : {}),
      command: [node.executable, ...permissionArguments(node, folder), ...nodeArguments(folder)],
    };
  },
};

/** Reading `folder` is allowed; writing, other files, child processes, workers and add-ons are not. */
export function permissionArguments(node: NodeRuntime, folder: string): string[] {
  return [node.permissionFlag, `--allow-fs-read=${folder}`];
}
