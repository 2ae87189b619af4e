import { excerpt } from "../../core/text.ts";
import type { Target } from "../target.ts";
import { mentionsIn, readAsTarget } from "./mentions.ts";
import type { NetworkProgram } from "./programs.ts";
import { type Argument, doubtsAbout, UNKNOWN } from "./shell-words.ts";

interface Reading {
  targets: Target[];
  doubts: string[];
}

/** Whether the program takes a word for a host whatever it looks like, might do so, or only if it looks like one. */
type Expectation = "host" | "perhaps a host" | "anything";

const ROLES = ["target", "hidden", "port", "other"] as const;

interface Option {
  name: string;
  /** Undefined for one that is not in the program's table. */
  role: (typeof ROLES)[number] | undefined;
  value: Argument;
}

interface Operand extends Argument {
  /** It follows a long option that is not in the table, and may be that option's value. */
  mayBeValue: boolean;
}

/** Reads the arguments of a program that is known to use the network. `remoteCommand` is what ssh is to run. */
export function readNetworkCall(
  name: string,
  program: NetworkProgram,
  args: readonly Argument[],
): Reading & { remoteCommand: string } {
  const { options, operands, rest } = sortArguments(args, program);
  const readings = [
    ...options.map((option) => readOption(name, option)),
    ...operands.map((operand, at) => readOperand(operand, at, program)),
  ];
  const targets = readings.flatMap((reading) => reading.targets);
  const doubts = readings.flatMap((reading) => reading.doubts);
  // An option that was thought to take a value may have swallowed the only target.
  if (operands.length + targets.length + doubts.length === 0) targets.push(...mentionsIn(args.at(-1)?.value ?? ""));

  const portWord = program.operands === "first" ? operands[1] : options.findLast(({ role }) => role === "port")?.value;
  const port = /^\d{1,5}$/.test(portWord?.value ?? "") ? Number(portWord?.value) : null;
  return {
    targets: targets.map((target) => ({ ...target, port: target.port ?? port })),
    doubts,
    remoteCommand: rest.map(({ value }) => value).join(" "),
  };
}

function sortArguments(
  args: readonly Argument[],
  program: NetworkProgram,
): { options: Option[]; operands: Operand[]; rest: Argument[] } {
  const options: Option[] = [];
  const operands: Operand[] = [];
  const rest = [...args];
  let mayBeValue = false;
  for (let arg = rest.shift(); arg; arg = rest.shift()) {
    if (/^-./.test(arg.value)) {
      const { name, attached } = splitOption(arg.value, program);
      const role = roleOf(name, program);
      const next = role !== undefined && attached === undefined ? rest.shift() : undefined;
      options.push({ name, role, value: next ?? { ...arg, value: attached ?? "" } });
      mayBeValue = role === undefined && attached === undefined && name.startsWith("--");
    } else if (program.operands === "first, then a command" && operands.length > 0) {
      return { options, operands, rest: [arg, ...rest] };
    } else {
      operands.push({ ...arg, mayBeValue });
      mayBeValue = false;
    }
  }
  return { options, operands, rest };
}

function roleOf(option: string, program: NetworkProgram): Option["role"] {
  return ROLES.find((role) => program[role].has(option));
}

/** Understands "--url=x", "-ox" and "-sSo". */
function splitOption(word: string, program: NetworkProgram): { name: string; attached?: string } {
  const [name = word, ...value] = word.split("=");
  if (roleOf(name, program) || word.startsWith("--"))
    return { name, attached: value.length > 0 ? value.join("=") : undefined };

  // nmap's -sS is one option, not -s and -S.
  const bundlesLetters = !program.hidden.has("-iL");
  const letters = (/^-([a-z\d]*)/i.exec(word)?.[1] ?? "").slice(0, bundlesLetters ? undefined : 1);
  const at = [...letters].findIndex((letter) => roleOf(`-${letter}`, program));
  return at < 0 ? { name: word } : { name: `-${letters[at]}`, attached: word.slice(at + 2) || undefined };
}

function readOption(program: string, { name, role, value }: Option): Reading {
  switch (role) {
    case "target": {
      // ssh's -o and wget's -e hold settings, and others hold lists or a forwarding such as 8080:host:80.
      const isCompound = /[=,]|:.*:.*:|^\d+:/.test(value.value) && !value.value.includes("://");
      return readWord(value, name === "-o" || name === "-e" ? "perhaps a host" : isCompound ? "anything" : "host");
    }
    case "hidden":
      // Some of these take no value, and the word after them is then a target.
      return {
        targets: mentionsIn(value.value).filter(({ scheme }) => scheme !== null),
        doubts: [`${program} ${name} takes targets from elsewhere`],
      };
    case undefined:
      return readWord(value, "anything");
    default:
      // Without quotes, a variable can become several arguments.
      return { targets: [], doubts: value.open?.includes('"') ? [] : doubtsAbout(value) };
  }
}

function readOperand(operand: Operand, position: number, { operands: rule }: NetworkProgram): Reading {
  if (rule === "with a colon" && !operand.value.includes("://")) {
    const [, host = ""] = /^(?:[^/]*@)?(\[.*\]|[^/:]+):/.exec(operand.value) ?? [];
    return readWord({ ...operand, value: host }, "host");
  }
  const isHost = rule === "all" || (rule.startsWith("first") && position === 0);
  return readWord(operand, !isHost ? "anything" : operand.mayBeValue ? "perhaps a host" : "host");
}

function readWord(word: Argument, expected: Expectation): Reading {
  const doubts = doubtsAbout(word);
  // The host of https://example.com/$page is plain even so.
  const known = word.value.includes(UNKNOWN) ? (/^[^\0]*:\/\/[^\0/]+\/[^\0]*/.exec(word.value)?.[0] ?? "") : word.value;
  if (known === "" || /^(\d{1,5}|file:.*)$/.test(known)) return { targets: [], doubts };

  const isTarget = expected === "host" || /^[a-z][\w+.-]*:\/\//i.test(known);
  const whole = isTarget ? readAsTarget(known) : [];
  const targets = whole.length > 0 ? whole : mentionsIn(known);
  const quoted = `"${excerpt(known, 60)}"`;
  if (isTarget ? whole.length === 0 : expected === "perhaps a host" && targets.length === 0) {
    doubts.push(`${quoted} may be a target, or lead to one`);
  }
  // To a scanner, host/16 is the block around that host's address.
  if (/^[^/]*[g-z][^/]*\/\d\d?$/i.test(known)) doubts.push(`${quoted} may be a whole block of addresses`);
  return { targets, doubts };
}
