import type { Check, Probe } from "../core/check.ts";
import { messageIn, worded } from "../core/message.ts";
import { toProblem } from "../core/problem.ts";
import { isWithin, type Source } from "../core/source.ts";
import type { SyncOptions } from "../core/sync.ts";
import type { MirrorDescriptor, OpenMirror } from "./descriptor.ts";
import type { MirrorName } from "./names.ts";

/** A descriptor, as the rest of vigia uses it. One mirror that cannot be opened never stops the others. */
export class Mirror {
  readonly name: MirrorName;
  readonly descriptor: MirrorDescriptor;
  readonly #open: () => Promise<OpenMirror>;

  constructor(name: MirrorName, descriptor: MirrorDescriptor, open: () => Promise<OpenMirror>) {
    this.name = name;
    this.descriptor = descriptor;
    this.#open = open;
  }

  /** None if it cannot be opened, which `checks` and `sync` then report. */
  sources(): Promise<Source[]> {
    return this.#open()
      .then((mirror) => mirror.sources())
      .catch(() => []);
  }

  /** Whether every source was loaded, whole and current, within this time. */
  async isFresh(withinMs: number): Promise<boolean> {
    const sources = await this.sources();
    const isRecent = ({ status, fetched_at, detail }: Source): boolean =>
      status === "ok" && !detail && isWithin(fetched_at, withinMs);
    return sources.length > 0 && sources.every(isRecent);
  }

  async checks(): Promise<Check[]> {
    return (await this.#open()).checks();
  }

  async probes(): Promise<Probe[]> {
    return (await this.#open()).probes();
  }

  /** A mirror that cannot be synced at all is reported as one failed step. */
  async sync(options: SyncOptions): Promise<void> {
    try {
      await (await this.#open()).sync(options);
    } catch (error) {
      const problem = toProblem(error);
      if (options.signal.aborted || problem.code === "invalid_input" || problem.code === "internal") throw error;
      const cause = worded("message", messageIn(problem, "message"));
      options.report({
        type: "step",
        step: { source: this.name, item: "mirror", status: "failed", rule: problem.rule, ...cause },
      });
    }
  }
}
