import type { Message } from "../core/message.ts";
import type { NodeRuntime } from "./node-runtime.ts";
import type { SandboxName } from "./schema.ts";

/** One way to shut a Node program in. It only builds a command line; `supervise` runs it. */
export interface Isolation {
  name: SandboxName;
  /** Programs that must be installed, and how to get them. `launch` gets their paths from `Confinement.program`. */
  needs?: { programs: string[]; install: Message };
  /** A known cause of a failed start that its own message does not name, as an instruction. */
  pitfall?: Message;
  launch(confinement: Confinement): Promise<Launch>;
}

export interface Confinement {
  node: NodeRuntime;
  /** The program's own folder: all that it may read, apart from Node itself and its standard input. */
  folder: string;
  /** Node's arguments, given the path at which the program sees `folder`. */
  nodeArguments(folderInside: string): string[];
  /** Its whole environment. The command inherits it, and it never goes on a command line, which others can read. */
  env: Record<string, string>;
  memoryBytes: number;
  /** An empty folder on the host, removed after the run. */
  scratch: string;
  program(name: string): string;
}

export interface Launch {
  command: string[];
  /** Limits the data segment of the whole command. Absent where the isolation caps memory itself. */
  dataLimitBytes?: number;
  /** Run after a forced end, for what killing the process group may leave behind. */
  cleanUp?: string[];
}

/** Where the program's folder and Node appear in a new root. */
export const FOLDER_INSIDE = "/app";
export const NODE_INSIDE = "/node";
