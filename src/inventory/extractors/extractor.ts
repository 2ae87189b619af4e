import type { Message } from "../../core/message.ts";
import type { NameEvidence } from "../../versions/purl.ts";
import type { Specifier } from "../../versions/pypi-specifier.ts";
import { isPassedOver } from "../passed-over-messages.ts";
import { messages } from "./messages.ts";

/** One format of lockfile or SBOM. A new one is a file like its siblings, and a line in `formats.ts`. */
export interface Extractor {
  format: string;
  /** The names under which it is looked for in a folder. */
  fileName: RegExp;
  /** Tells it by its text, where the name does not. */
  content: RegExp;
  /** Throws `Unreadable` for anything that it does not understand. */
  extract(text: string): Entry[];
}

/** A line number, or text to look for from the previous entry on, which is how JSON, YAML and TOML get theirs. */
export type Place = number | string;

export interface Pinned extends NameEvidence {
  /** As OSV names it, with the release of a distribution. */
  ecosystem: string;
  name: string;
  version: string;
  at: Place;
  /** Set for a constraint that no requirement names. It is installed only if some dependency needs it. */
  onlyIfNeeded?: true;
}

export interface Skipped {
  name: string;
  reason: Message;
  at: Place;
  /** Set where the entry stands for another file, by its path from this one. */
  include?: string;
  /** Set where that file holds pip's constraints, which choose versions and install nothing. */
  constrains?: true;
  /** Set for a requirement that a constraint may pin: what it asks of the version, which may be nothing. */
  wants?: Specifier[];
  namesake?: Namesake;
}

/** The published package that one of the project's own would be a copy of, if it were not the project's own after all. */
export interface Namesake {
  ecosystem: string;
  name: string;
  version: string | null;
}

export type Entry = Pinned | Skipped;

/** The entry of a package that is checked, unless there is a reason not to or it has no version. */
export function entryOf(
  ecosystem: string,
  { name, version, at, reason }: { name: string; version: string | null | undefined; at: Place; reason?: Message },
): Entry {
  if (reason && isPassedOver(reason.code))
    return { name, reason, at, namesake: { ecosystem, name, version: version ?? null } };
  return reason || !version ? { name, reason: reason ?? messages.no_version(), at } : { ecosystem, name, version, at };
}

/** The lines that hold something, with their numbers. `comment` matches from the start of one to the line's end. */
export function contentLines(text: string, comment: RegExp): { text: string; line: number }[] {
  return text
    .split("\n")
    .map((whole, index) => ({ text: whole.replace(comment, "").trimEnd(), line: index + 1 }))
    .filter((line) => line.text !== "");
}
