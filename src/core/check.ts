import { type Coded, type Message, worded } from "./message.ts";

/** One line of `vigia doctor` and of the status page. */
export interface Check {
  name: string;
  name_coded?: Coded;
  /** "off" is an optional part that nobody set up; "failed" is one that should work and does not. */
  status: "ok" | "warning" | "off" | "failed";
  detail: string;
  detail_coded?: Coded;
  /** The command or setting that fixes it. */
  remedy?: string;
  remedy_coded?: Coded;
}

export function check(name: Message, status: Check["status"], detail: Message, remedy?: Message): Check {
  return { ...worded("name", name), status, ...worded("detail", detail), ...(remedy && worded("remedy", remedy)) };
}

/** One harmless request to an outside service, for `vigia doctor --online`. */
export interface Probe {
  /** A proper name is the same in every language. */
  service: string | Message;
  /** Whether the reply had the shape that vigia relies on. Rejects if there was none. */
  passes(signal: AbortSignal): Promise<boolean>;
}
