import { accessSync, constants, mkdirSync, statfsSync } from "node:fs";
import { sep } from "node:path";
import { type Check, check } from "../core/check.ts";
import { joined } from "../core/message.ts";
import { explanationOf, invalidInput, systemCode } from "../core/problem.ts";
import { messages } from "./home-messages.ts";

const UNUSABLE_PATH = ["EACCES", "EEXIST", "ENOTDIR", "EPERM", "EROFS"];
const LOW_SPACE_BYTES = 1e9;

/** A data folder that cannot be written is a wrong setting and no bug, whichever part meets it first. */
export function asHomeFailure(home: string, error: unknown): unknown {
  if (!(error instanceof Error) || !UNUSABLE_PATH.includes(systemCode(error) ?? "")) return error;
  const isInHome = "path" in error && `${error.path}${sep}`.startsWith(home + sep);
  return isInHome
    ? invalidInput(joined(messages.unusable({ cause: error.message }), messages.choose_another()))
    : error;
}

export function checkHome(home: string): Check {
  const name = messages.title();
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
  } catch (error) {
    return check(name, "failed", explanationOf(error), messages.choose_another());
  }
  const { bavail, bsize } = statfsSync(home);
  const detail = messages.space({ path: home, free_bytes: bavail * bsize });
  return bavail * bsize < LOW_SPACE_BYTES
    ? check(name, "warning", detail, messages.free_space())
    : check(name, "ok", detail);
}
