import { posix } from "node:path";
import type { Message } from "../../core/message.ts";
import { passedOver } from "../passed-over-messages.ts";
import { messages } from "./messages.ts";

const OUTSIDE = /^(\.\.(\/|$)|[/~$]|[a-z]:)/i;
/** An archive, a folder named for a release, or a place where projects keep other people's code. */
const COPY =
  /\.(tgz|tar(\.\w+)?|zip|whl|egg|gem)$|-v?\d+\.\d[^/]*$|(^|\/)(_?vendor(ed)?|(third|3rd)[_-]?party|extern(als?)?|forks?|node_modules|\.yalc)(\/|$)/i;

/** A package in a local folder is the project's own only if it lies inside the project, and does not look like a copy. */
export function whyLocal(written: string): Message {
  const path = posix.normalize(written.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  return OUTSIDE.test(path) || COPY.test(path) ? messages.from_local_path() : passedOver.own_package();
}
