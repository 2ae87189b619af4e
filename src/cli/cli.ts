import type { App } from "../app/app.ts";
import { guardsOf } from "../app/guards.ts";
import { remoteServer } from "../app/remote.ts";
import { isRecord } from "../core/input.ts";
import { printable } from "../core/text.ts";
import { OPERATOR_ID, type Tool } from "../core/tool.ts";
import { directCaller } from "../tools/direct-caller.ts";
import { invoke } from "../tools/invoke.ts";
import { type Remote, remoteClient } from "./remote.ts";
import { type Terminal, terminalOf } from "./terminal.ts";

/** What a command works with. */
export interface Cli {
  app: App;
  /** Whether `--json` was given. Standard output then holds that JSON alone. */
  json: boolean;
  /** For an outcome that is reported and not thrown. See EXIT. */
  exitStatus: number;
  /** Of standard output. */
  terminal: Terminal;
  /** Prints the data as JSON, or its view. The view is handed a copy in which no text can drive the terminal. */
  report<Data>(data: Data, view: (data: Data, terminal: Terminal) => string): void;
  /** A line on standard error. */
  warn(message: string): void;
  /** Aborts at the first Ctrl-C or SIGTERM after it was asked for. A second one ends the process. */
  signal(): AbortSignal;
  /** The team's server, if one is in use. */
  remote(): Remote | null;
  /** Runs a local tool as the operator. */
  invoke<Output>(tool: Tool<unknown, Output>, raw: unknown): Promise<Output>;
}

export function createCli(app: App, json: boolean): Cli {
  let interrupt: AbortSignal | undefined;
  const cli: Cli = {
    app,
    json,
    exitStatus: 0,
    terminal: terminalOf(process.stdout, app.settings),
    report(data, view) {
      const text = json ? toJson(data) : view(hasControls(data) ? printableCopy(data) : data, cli.terminal);
      if (text !== "") process.stdout.write(`${text}\n`);
    },
    warn: (message) => void process.stderr.write(`${printable(message)}\n`),
    signal() {
      interrupt ??= interruptSignal();
      return interrupt;
    },
    remote() {
      const server = remoteServer(app);
      return server && remoteClient(server, cli.signal());
    },
    invoke: (tool, raw) => invoke(tool, raw, directCaller(OPERATOR_ID, [tool], cli.signal()), guardsOf(app)),
  };
  return cli;
}

/** JSON.stringify leaves the C1 controls and direction marks as they are, and JSON is read in terminals too. */
export function toJson(data: unknown): string {
  return JSON.stringify(data, null, 2).replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Looks at the JSON, where C0 controls are escapes: far quicker than a copy that mostly changes nothing. */
function hasControls(data: unknown): boolean {
  return /\\[ubfr]|[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/.test(JSON.stringify(data) ?? "");
}

function printableCopy<Data>(data: Data): Data {
  if (typeof data === "string") return printable(data) as Data;
  if (Array.isArray(data)) return data.map(printableCopy) as Data;
  if (!isRecord(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [printable(key), printableCopy(value)])) as Data;
}

function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}
