import { posix } from "node:path";
import type { Message } from "../../core/message.ts";
import { passedOver } from "../passed-over-messages.ts";
import { messages } from "./messages.ts";

/** An archive, a folder named for a release, or a place where projects keep other people's code. */
const COPY =
  /\.(tgz|tar(\.\w+)?|zip|whl|egg|gem)$|-v?\d+\.\d[^/]*$|(^|\/)(_?vendor(ed)?|(third|3rd)[_-]?party|externals?|forks?|node_modules)\//i;

/** For a package in a local folder, whose own dependencies the lockfile lists. */
export function whyLocal(path: string): Message {
  return COPY.test(tidy(path)) ? messages.from_local_path() : passedOver.own_package();
}

/** For one whose dependencies it does not list. An audit of the project's folder finds them only if it lies inside. */
export function whyLinked(path: string): Message {
  return /^(\.\.(\/|$)|[/~$]|[a-z]:)/i.test(tidy(path)) ? messages.from_local_path() : whyLocal(path);
}

function tidy(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}
