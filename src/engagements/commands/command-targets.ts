import { posix } from "node:path";
import { excerpt } from "../../core/text.ts";
import type { Target } from "../target.ts";
import { mentionsIn, readAsTarget } from "./mentions.ts";
import { readNetworkCall } from "./network-arguments.ts";
import { LOCAL_GIT_COMMANDS, LOCAL_PROGRAMS, NETWORK_PROGRAMS, SHELLS, WRAPPERS } from "./programs.ts";
import { type Argument, doubtsAbout, readShell, UNKNOWN } from "./shell-words.ts";

interface CommandTargets {
  targets: Target[];
  /** Why there may be others. Empty only where every program and argument was understood. */
  doubts: string[];
}

interface Findings extends CommandTargets {
  /** Text that the line prints or feeds in. It names targets if some program takes them from its input. */
  piped: string[];
  readsInput: boolean;
  depth: number;
}

const MAX_COMMAND_CHARS = 30_000;
const MAX_DEPTH = 8;
const TOO_INVOLVED = "it is too long or too deeply nested to read";
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;
/** Options with which an otherwise local program runs others or opens connections. */
const ESCAPES: Record<string, RegExp> = {
  awk: /system|getline|\/inet|\| *["&]|^-f/,
  sed: /(^|[;\d$/])e( |$)|\/[gi]*e[gi]*$/,
  tar: /^--(to-command|checkpoint-action|use-compress|rsh)|^-I|^[^/]+:/,
  rg: /^--pre/,
  sort: /^--compress/,
};

/** The targets that a bash command line names, from its text alone. */
export function targetsOf(command: string): CommandTargets {
  const found: Findings = { targets: [], doubts: [], piped: [], readsInput: false, depth: 0 };
  try {
    readScript(command, found);
  } catch (error) {
    // Either from expanding too much, or from thousands of nested brackets overflowing the stack.
    if (!(error instanceof RangeError)) throw error;
    found.doubts.push(TOO_INVOLVED);
  }
  const targets = [...found.targets, ...(found.readsInput ? found.piped.flatMap(mentionsIn) : [])];
  return { targets, doubts: [...new Set(found.doubts)] };
}

function readScript(source: string, found: Findings): void {
  if (source.length > MAX_COMMAND_CHARS || found.depth >= MAX_DEPTH) {
    found.doubts.push(TOO_INVOLVED);
    return;
  }
  // An unknown part stays one when the text is parsed again.
  const { commands, redirections, variables, hasErrors } = readShell(source.replaceAll(UNKNOWN, "$?"));
  if (hasErrors) {
    found.doubts.push("it does not parse as bash");
    found.targets.push(...mentionsIn(source));
  }
  for (const { value, open } of redirections) {
    const [, host, port] = /^\/dev\/(?:tcp|udp)\/([^/]+)\/(.*)/.exec(value) ?? [];
    const targets = readAsTarget(host ?? "").map((target) => ({ ...target, port: Number(port) || null }));
    found.targets.push(...targets);
    if (/^(\0|\/dev\/|\/[a-z]*\0)/.test(value)) found.doubts.push(...doubtsAbout({ value, open }));
  }
  for (const [name, values] of variables) readVariable(name, values, found);
  found.depth++;
  for (const { words, input } of commands) readCommand(words, input, found);
  found.depth--;
}

function readVariable(name: string, values: readonly string[], found: Findings): void {
  if (/^((https?|all|ftp)_proxy|PGHOST|DOCKER_HOST)$/i.test(name)) found.targets.push(...values.flatMap(mentionsIn));
  if (/^(PATH|LD_\w+|DYLD_\w+|BASH_ENV|CURL_HOME|HOSTALIASES)$/.test(name))
    found.doubts.push(`${name} changes what programs do`);
}

function readCommand([first, ...args]: readonly Argument[], input: string | undefined, found: Findings): void {
  if (!first) return;
  const name = posix.basename(first.value);
  const values = args.map(({ value }) => value);
  const network = NETWORK_PROGRAMS.get(name);
  if (first.open || (first.value.includes("/") && !SYSTEM_FOLDER.test(first.value)))
    found.doubts.push(unknownProgram(first));
  if (input !== undefined) found.piped.push(input);
  // These parse their arguments again, so a variable can hold whole commands.
  if (/^(eval|trap|ssh|watch)$/.test(name) || SHELLS.has(name)) found.doubts.push(...args.flatMap(doubtsAbout));

  if (WRAPPERS.has(name)) readWrapped(name, args, input, found);
  else if (name === "eval" || name === "trap") readScript(values.join(" "), found);
  else if (SHELLS.has(name) && scriptOf(values, input) !== undefined) readScript(scriptOf(values, input) ?? "", found);
  else if (name === "find") readFind(args, found);
  else if (network) {
    const { targets, doubts, remoteCommand } = readNetworkCall(name, network, args);
    found.targets.push(...targets);
    found.doubts.push(...doubts);
    if (targets.length === 0 && doubts.length === 0)
      found.doubts.push(`${name} names no target that can be recognised`);
    found.readsInput ||= targets.length === 0;
    if (name === "ssh") readScript(remoteCommand || (input ?? ""), found);
  } else if (isLocal(name, values)) {
    if (name === "echo" || name === "printf") found.piped.push(...values);
  } else {
    found.doubts.push(unknownProgram(first));
    found.targets.push(...[...values, input ?? ""].flatMap(mentionsIn));
    found.readsInput ||= SHELLS.has(name);
  }
}

function unknownProgram({ value, open }: Argument): string {
  return `what ${excerpt(open ?? value, 60)} contacts is not on the command line`;
}

function isLocal(name: string, values: readonly string[]): boolean {
  if (name === "git") return LOCAL_GIT_COMMANDS.has(values[0] ?? "");
  return LOCAL_PROGRAMS.has(name) && !values.some((value) => ESCAPES[name]?.test(value));
}

/** What a shell is given with -c, or on its input if it is given no file. */
function scriptOf(values: readonly string[], input: string | undefined): string | undefined {
  const at = values.findIndex((value) => /^-[a-z]*c[a-z]*$/.test(value));
  if (at >= 0) return values.slice(at + 1).find((value) => !value.startsWith("-"));
  return values.every((value) => value.startsWith("-")) ? input : undefined;
}

function readWrapped(name: string, args: readonly Argument[], input: string | undefined, found: Findings): void {
  if (name === "command" && /^-[vV]$/.test(args[0]?.value ?? "")) return;
  if (name === "xargs" || name === "parallel") {
    found.doubts.push(`${name} adds arguments from its input`);
    found.readsInput = true;
  }
  let at = 0;
  // Options, settings and durations come before the program.
  for (; /^(-|\w+=|[\d.]+[smhd]?$)/.test(args[at]?.value ?? ""); at++) {
    const word = args[at]?.value ?? "";
    const [variable = "", ...value] = word.split("=");
    readVariable(variable, [value.join("=")], found);
    if (WRAPPERS.get(name)?.has(word)) at++;
  }
  const rest = args.slice(at);
  // `watch 'curl host'` and `env -S` take a whole line as one word.
  if (/\s/.test(rest[0]?.value ?? "")) readScript(rest.map(({ value }) => value).join(" "), found);
  else readCommand(rest, input, found);
}

function readFind(args: readonly Argument[], found: Findings): void {
  for (const [at, { value }] of args.entries()) {
    if (!/^-(exec|ok)(dir)?$/.test(value)) continue;
    const end = args.findIndex((arg, index) => index > at && /^[;+]$/.test(arg.value));
    readCommand(args.slice(at + 1, end < 0 ? undefined : end), undefined, found);
  }
}
