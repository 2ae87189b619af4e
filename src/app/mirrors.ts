import type { MirrorDescriptor } from "../mirrors/descriptor.ts";
import { Mirror } from "../mirrors/mirror.ts";
import { MIRROR_NAMES, type MirrorName } from "../mirrors/names.ts";
import type { App } from "./app.ts";

const DESCRIPTORS: Record<MirrorName, () => Promise<MirrorDescriptor>> = {
  cve: async () => (await import("../research/cve/mirror/descriptor.ts")).cveMirror,
  osv: async () => (await import("../research/advisories/descriptor.ts")).osvMirror,
  kb: async () => (await import("../research/kb/descriptor.ts")).kbMirror,
};

export async function mirrorOf(app: App, name: MirrorName): Promise<Mirror> {
  const descriptor = await DESCRIPTORS[name]();
  return new Mirror(name, descriptor, () => app.use(descriptor.open));
}

export function mirrorsOf(app: App, names: readonly MirrorName[] = MIRROR_NAMES): Promise<Mirror[]> {
  return Promise.all(names.map((name) => mirrorOf(app, name)));
}
