import { join } from "node:path";
import pLimit from "p-limit";
import { osvMirror } from "../research/advisories/descriptor.ts";
import { cveMirror } from "../research/cve/mirror/descriptor.ts";
import { attachmentTriageTool, pathTriageTool, type Triager, textTriageTool } from "../tools/cve-triage.ts";
import type { ResearchTool } from "../tools/outputs.ts";
import { MAX_AT_ONCE, MAX_HEAP_MB, MAX_TEXT_CHARS } from "../triage/limits.ts";
import { rank } from "../triage/rank.ts";
import type { NamedList } from "../triage/tally.ts";
import type { App } from "./app.ts";

interface TriagePart {
  tools: Record<"chat" | "direct", ResearchTool<"cve_triage">>;
  /** The agent's form. `resolve` makes a path absolute, or refuses it. A team's server may do the ranking. */
  pathTool(resolve: (path: string) => Promise<string>, triage?: Triager): ResearchTool<"cve_triage">;
  /** The operator's own text, read in this process and with no deadline. */
  triageOwn: Triager;
}

export async function triagePart(app: App): Promise<TriagePart> {
  const mirrors = {
    cves: (await app.use(cveMirror.open)).cves,
    advisories: (await app.use(osvMirror.open)).index,
  };
  // Text from outside is read in a process that can be ended, so that none can stall the server or use up its memory.
  const inTurn = pLimit(MAX_AT_ONCE);
  const inChild: Triager = (input, signal) =>
    inTurn(async () => {
      const { runInChild } = await import("../sandbox/child-job.ts");
      const script = join(app.assets, "triage.worker.js");
      return rank(await runInChild<NamedList>(script, input, { heapMb: MAX_HEAP_MB, signal }), mirrors, signal);
    });

  return {
    tools: {
      chat: attachmentTriageTool(inChild, async (caller, fileId, path) => {
        const { filesPart } = await import("./files.ts");
        const { writtenText } = await import("../research/files/written-text.ts");
        return writtenText(await (await app.use(filesPart)).files.open(caller, fileId), path);
      }),
      direct: textTriageTool(inChild),
    },
    pathTool: (resolve, triage = inChild) =>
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
