import { join } from "node:path";
import { lazy } from "../core/lazy.ts";
import { osvMirror } from "../research/advisories/descriptor.ts";
import { cveMirror } from "../research/cve/mirror/descriptor.ts";
import { attachmentTriageTool, pathTriageTool, type Triager, textTriageTool } from "../tools/cve-triage.ts";
import type { ResearchTool } from "../tools/outputs.ts";
import { MAX_TEXT_CHARS } from "../triage/limits.ts";
import { rank } from "../triage/rank.ts";
import type { Input } from "../triage/read.ts";
import type { NamedList } from "../triage/tally.ts";
import type { App } from "./app.ts";

interface TriagePart {
  tools: Record<"chat" | "direct", ResearchTool<"cve_triage">>;
  /** The agent's form. `resolve` makes a path absolute, or refuses it. A team's server may do the ranking. */
  pathTool(resolve: (path: string) => Promise<string>, triage?: Triager): ResearchTool<"cve_triage">;
  /** The operator's own text, read in this thread and with no deadline. */
  triageOwn: Triager;
}

export async function triagePart(app: App): Promise<TriagePart> {
  const mirrors = {
    cves: (await app.use(cveMirror.open)).cves,
    advisories: (await app.use(osvMirror.open)).index,
  };
  // Text from outside is read in a thread that can be ended, so that none can stall the server or use up its memory.
  const threads = lazy(async () => {
    const { workerPool } = await import("../core/worker-pool.ts");
    return workerPool<Input, NamedList>(join(app.assets, "triage.worker.js"));
  });
  const inThread: Triager = async (input, signal) => rank(await (await threads()).run(input, signal), mirrors, signal);

  return {
    tools: {
      chat: attachmentTriageTool(inThread, async (caller, fileId, path) => {
        const { filesPart } = await import("./files.ts");
        const { writtenText } = await import("../research/files/written-text.ts");
        return writtenText(await (await app.use(filesPart)).files.open(caller, fileId), path);
      }),
      direct: textTriageTool(inThread),
    },
    pathTool: (resolve, triage = inThread) =>
      pathTriageTool(triage, async (path) => {
        const { readInput } = await import("../triage/read-input.ts");
        return readInput(await resolve(path), MAX_TEXT_CHARS);
      }),
    async triageOwn(input, signal) {
      const { readList } = await import("../triage/read.ts");
      return rank(await readList(input), mirrors, signal);
    },
  };
}
