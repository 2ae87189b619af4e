import { randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { SECOND_MS } from "../core/limits.ts";
import { worded } from "../core/message.ts";
import { messages as coreMessages } from "../core/messages.ts";
import { type Problem, systemCode } from "../core/problem.ts";
import { messages } from "./messages.ts";
import type { Turn } from "./protocol.ts";
import type { RunningTurn } from "./turn-store.ts";

/** A running turn is saved this often, which also shows that its process lives. */
export const SAVE_EVERY_MS = 2 * SECOND_MS;
export const SILENCE_MS = 30 * SECOND_MS;

const PROCESS_ID = randomUUID();

/** By the user, or by the end of its process. */
export type Interruption = "cancelled" | "interrupted";

export const INTERRUPTED: Problem = {
  code: "unavailable",
  rule: "interrupted",
  ...worded("message", messages.interrupted()),
};

const CANCELLED: Problem = { code: "timeout", rule: "cancelled", ...worded("message", coreMessages.cancelled()) };

/** Names this process in the turns that it runs. */
export function thisOwner(): string {
  return [pidScope(), process.pid, PROCESS_ID].join(" ");
}

export function isAbandoned({ owner, savedAt }: RunningTurn, now = Date.now()): boolean {
  if (now - savedAt > SILENCE_MS) return true;
  const [scope, pid, id] = owner.split(" ");
  if (scope !== pidScope() || id === PROCESS_ID) return false;
  // A restarted server can get the number of the one before it.
  return Number(pid) === process.pid || !isAlive(Number(pid));
}

/** A turn ended from outside its process. The calls that were running end with it. */
export function cutOff(turn: Turn, reason: Interruption): Turn {
  const error = reason === "cancelled" ? CANCELLED : INTERRUPTED;
  const tool_calls = turn.tool_calls.map((call) => (call.ok === null ? { ...call, ok: false, ms: 0, error } : call));
  return reason === "cancelled"
    ? { ...turn, tool_calls, stop_reason: "cancelled" }
    : { ...turn, tool_calls, stop_reason: "error", error };
}

/** Names the processes among which a pid means something. Containers can share a host name, and each have a pid 1. */
function pidScope(): string {
  try {
    return readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim() + readlinkSync("/proc/self/ns/pid");
  } catch {
    return hostname();
  }
}

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return systemCode(error) !== "ESRCH";
  }
}
