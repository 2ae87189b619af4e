import { sep } from "node:path";
import { invalidInput, systemCode } from "../core/problem.ts";

const UNUSABLE_PATH = ["EACCES", "EEXIST", "ENOTDIR", "EPERM", "EROFS"];

export const HOME_REMEDY = "Set VIGIA_HOME to a folder that you can write.";

/** A data folder that cannot be written is a wrong setting and no bug, whichever part meets it first. */
export function asHomeFailure(home: string, error: unknown): unknown {
  if (!(error instanceof Error) || !UNUSABLE_PATH.includes(systemCode(error) ?? "")) return error;
  const isInHome = "path" in error && `${error.path}${sep}`.startsWith(home + sep);
  return isInHome ? invalidInput(`The data folder cannot be used (${error.message}). ${HOME_REMEDY}`) : error;
}
