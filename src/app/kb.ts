import { type KbMirror, kbMirror } from "../research/kb/descriptor.ts";
import { kbReadTool } from "../tools/kb-read.ts";
import { kbSearchTool } from "../tools/kb-search.ts";
import type { App } from "./app.ts";

export interface KbPart extends KbMirror {
  tools: { search: ReturnType<typeof kbSearchTool>; read: ReturnType<typeof kbReadTool> };
}

export async function kbPart(app: App): Promise<KbPart> {
  const mirror = await app.use(kbMirror.open);
  return { ...mirror, tools: { search: kbSearchTool(mirror.kb), read: kbReadTool(mirror.kb) } };
}
