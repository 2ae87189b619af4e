import { type Check, check } from "../core/check.ts";
import { joined, type Message } from "../core/message.ts";
import { ageOf, type Source } from "../core/source.ts";
import { messages } from "./messages.ts";
import type { MirrorName } from "./names.ts";

interface Details {
  /** The parts of the source that the mirror holds, where the operator chooses them. */
  parts?: readonly string[];
  /** What is wrong with the data that was fetched. */
  fault?: Message;
}

/** The doctor's line for one source of a mirror. */
export function freshnessCheck(mirror: MirrorName, source: Source, { parts = [], fault }: Details): Check {
  const name = messages.title({ source: source.name });
  const remedy = messages.sync_command({ mirror });
  if (source.fetched_at === null) return check(name, "warning", messages.never_loaded(), remedy);
  const fetched = messages.fetched({ age: ageOf(source.fetched_at), parts });
  if (fault) return check(name, "warning", joined(fetched, fault), remedy);
  return source.status === "ok" ? check(name, "ok", fetched) : check(name, "warning", fetched, remedy);
}
