import { type Check, check } from "../core/check.ts";
import { joined, type Message, messageIn } from "../core/message.ts";
import { ageOf, type Source } from "../core/source.ts";
import { messages } from "./messages.ts";
import type { MirrorName } from "./names.ts";

interface Details {
  /** The parts of the source that the mirror holds, where the operator chooses them. */
  parts?: readonly string[];
  /** What is wrong with it, if that is not the source's own `detail`. */
  fault?: Message;
}

/** The doctor's line for one source of a mirror. */
export function freshnessCheck(mirror: MirrorName, source: Source, details: Details = {}): Check {
  const { parts = [], fault = messageIn(source, "detail") } = details;
  const { status, fetched_at, as_of } = source;
  const name = messages.title({ source: source.name });
  const remedy = messages.sync_command({ mirror });
  if (fetched_at === null) return check(name, "warning", messages.never_loaded(), remedy);
  const fetched = messages.fetched({ age: ageOf(fetched_at), parts });
  if (status === "ok" && !fault) return check(name, "ok", fetched);
  const dated = status === "stale" && as_of ? messages.data_of({ date: as_of.slice(0, 10) }) : undefined;
  return check(name, "warning", joined(...[fetched, dated, fault].filter((part) => part !== undefined)), remedy);
}
