/** One line of `vigia doctor` and of the status page. */
export interface Check {
  name: string;
  /** "off" is an optional part that nobody set up; "failed" is one that should work and does not. */
  status: "ok" | "warning" | "off" | "failed";
  detail: string;
  /** The command or setting that mends it. */
  remedy?: string;
}

/** One harmless request to an outside service, for `vigia doctor --online`. */
export interface Probe {
  service: string;
  /** Whether the reply had the shape that vigia relies on. Rejects if there was none. */
  passes(signal: AbortSignal): Promise<boolean>;
}
