import type { MirrorHost } from "../../../mirrors/descriptor.ts";
import { type MirrorView, openMirrorReader } from "./reader.ts";

/** The mirror's records as they are, rejected ones too, for work that reads thousands and may ask no source for each. */
export function mirrorViews(host: MirrorHost): () => MirrorView {
  const reader = openMirrorReader(host.path("mirrors", "cve.db"), host.settings.staleAfterMs);
  host.onClose(reader.close);
  return reader.view;
}
