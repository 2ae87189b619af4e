import { toProblem } from "../core/problem.ts";
import type { Source } from "../core/source.ts";
import type { SyncOptions } from "../core/sync.ts";
import type { App } from "./app.ts";

export const MIRROR_NAMES = ["cve", "osv", "kb"] as const;
export type MirrorName = (typeof MIRROR_NAMES)[number];

interface Mirror {
  sources(): Source[];
  sync(options: SyncOptions): Promise<void>;
}

const MIRRORS: Record<MirrorName, (app: App) => Promise<Mirror>> = {
  cve: async (app) => app.use((await import("./cve.ts")).cvePart),
  osv: async (app) => app.use((await import("./advisories.ts")).advisoriesPart),
  kb: async (app) => app.use((await import("./kb.ts")).kbPart),
};

export function mirrorOf(app: App, name: MirrorName): Promise<Mirror> {
  return MIRRORS[name](app);
}

/** A mirror that cannot be synced at all is reported as one failed step, so that the others still get their turn. */
export async function syncMirror(app: App, name: MirrorName, options: SyncOptions): Promise<void> {
  try {
    await (await mirrorOf(app, name)).sync(options);
  } catch (error) {
    const { code, rule, message } = toProblem(error);
    if (options.signal.aborted || code === "invalid_input" || code === "internal") throw error;
    options.report({ type: "step", step: { source: name, item: "mirror", status: "failed", rule, message } });
  }
}
