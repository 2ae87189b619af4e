/** One line of `vigia doctor` and of the status page. */
export interface Check {
  name: string;
  /** "off" is an optional part that nobody set up; "failed" is one that should work and does not. */
  status: "ok" | "warning" | "off" | "failed";
  detail: string;
  /** The command or setting that mends it. */
  remedy?: string;
}
