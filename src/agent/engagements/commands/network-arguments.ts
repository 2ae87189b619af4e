import { excerpt } from "../../../core/text.ts";
import type { Target } from "../target.ts";
import { mentionsIn, readAsTarget } from "./mentions.ts";
import type { NetworkProgram } from "./programs.ts";
import { type Argument, UNKNOWN } from "./shell-words.ts";

export interface NetworkCall {
  targets: Target[];
  doubts: string[];
  /** What it runs on the other machine. */
  remoteCommand: string;
}

interface Operand extends Argument {
  /** It follows an option that is not in the program's table, and may be that option's value. */
  mayBeValue: boolean;
}

/** A target that the scanner is told to leave out is not aimed at, but it is not subtracted from a range either. */
const LEFT_OUT = "--exclude";

/** Reads the arguments of a program that is known to use the network. */
export function readNetworkCall(name: string, program: NetworkProgram, args: readonly Argument[]): NetworkCall {
  const call: NetworkCall = { targets: [], doubts: [], remoteCommand: "" };
  const operands: Operand[] = [];
  let port: string | undefined;
  let mayBeValue = false;

  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as Argument;
    if (!/^-./.test(arg.value)) {
      if (program.operands === "first, then a command" && operands.length > 0) {
        call.remoteCommand = args
          .slice(at)
          .map(({ value }) => value)
          .join(" ");
        break;
      }
      operands.push({ ...arg, mayBeValue });
      mayBeValue = false;
      continue;
    }
    const { option, attached } = splitOption(arg.value, program);
    const role = (["target", "hidden", "port", "other"] as const).find((each) => program[each].has(option));
    mayBeValue = role === undefined && attached === undefined && option.startsWith("--");
    const takesNext = attached === undefined && (role !== undefined || option === LEFT_OUT);
    const value = takesNext ? (args[++at] ?? { value: "" }) : { ...arg, value: attached ?? "" };
    if (role === "hidden") {
      call.doubts.push(`${name} ${option} takes targets from elsewhere`);
      // Some of these take no value, and the next word is then a target.
      if (takesNext) call.targets.push(...mentionsIn(value.value).filter(({ scheme }) => scheme !== null));
    } else if (role === "port") port = value.value;
    else if (role === "target")
      addTarget(
        call,
        value,
        !/[=,]|:.*:.*:|^\d+:|^-o$/.test(value.value) || value.value.includes("://"),
        /^(-o|-e)$/.test(option),
      );
    else if (role === undefined && option !== LEFT_OUT) addTarget(call, value, false);
  }

  for (const [at, operand] of operands.entries()) {
    const isHost = program.operands === "all" || (program.operands.startsWith("first") && at === 0);
    const [, remote] =
      program.operands === "with a colon" ? (/^(?:[^/]*@)?(\[.*\]|[^/:]+):(?!\/\/)/.exec(operand.value) ?? []) : [];
    if (program.operands === "first" && at === 1 && /^\d+$/.test(operand.value)) port = operand.value;
    else if (remote) addTarget(call, { ...operand, value: remote }, true);
    else if (program.operands !== "with a colon" || operand.open || operand.value.includes("://")) {
      addTarget(call, operand, isHost && !operand.mayBeValue, isHost && operand.mayBeValue);
    }
  }
  const onePort = /^\d{1,5}$/.test(port ?? "") ? Number(port) : null;
  return { ...call, targets: call.targets.map((target) => ({ ...target, port: target.port ?? onePort })) };
}

/** "--url=x", "-ox" and "-sSo" for a table that has -o. */
function splitOption(word: string, program: NetworkProgram): { option: string; attached?: string } {
  const isListed = (option: string): boolean =>
    [program.other, program.target, program.hidden, program.port].some((set) => set.has(option));
  const [name = word, ...value] = word.split("=");
  if (isListed(name) || word.startsWith("--"))
    return value.length > 0 ? { option: name, attached: value.join("=") } : { option: name };
  // nmap's -sS is one option, not -s and -S.
  const letters = program.hidden.has("-iL") ? word.slice(1, 2) : (/^-([a-z\d]*)/i.exec(word)?.[1] ?? "");
  const at = [...letters].findIndex((letter) => isListed(`-${letter}`));
  return at < 0 ? { option: word } : { option: `-${letters[at]}`, attached: word.slice(at + 2) || undefined };
}

/** `isHost`: the program takes this word for a host, whatever it looks like. `mayBeHost`: it might. */
function addTarget(call: NetworkCall, { value, open }: Argument, isHost: boolean, mayBeHost = false): void {
  if (open) call.doubts.push(`${excerpt(open, 60)} is known only when the command runs`);
  // The host of https://example.com/$page is plain even so.
  const known = value.includes(UNKNOWN) ? (/^[^\0]*:\/\/[^\0/]+\/[^\0]*/.exec(value)?.[0] ?? "") : value;
  if (known === "" || /^(\d{1,5}|file:.*)$/.test(known)) return;
  const direct = (isHost && !mayBeHost) || /^[a-z][\w+.-]*:\/\//i.test(known) ? readAsTarget(known) : [];
  const targets = direct.length > 0 ? direct : mentionsIn(known);
  call.targets.push(...targets);
  // To a scanner, host/16 is the block around that host's address.
  if (/^[^/]*[g-z][^/]*\/\d\d?$/i.test(known))
    call.doubts.push(`"${excerpt(known, 60)}" may be a whole block of addresses`);
  const isUnread = direct.length === 0 && (isHost || known.includes("://") || (mayBeHost && targets.length === 0));
  if (isUnread) call.doubts.push(`"${excerpt(known, 60)}" may be a target, or lead to one`);
}
