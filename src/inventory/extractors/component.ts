import { explanationOf } from "../../core/problem.ts";
import type { Entry, Pinned, Place } from "./extractor.ts";
import { messages } from "./messages.ts";
import { entryOfPurl } from "./purl-list.ts";

/** What CycloneDX and SPDX say of one part of a product. */
export interface Component {
  name?: string | null;
  version?: string | null;
  purl?: string | null;
  properties?: readonly { name: string; value?: string }[];
  sourceInfo?: string | null;
}

type Correction = Partial<Pick<Pinned, "name" | "version">>;

/** A component that cannot be identified is listed as not checked, and does not cost the rest. */
export function entryOfComponent(component: Component, at: Place): Entry {
  const { name, version, purl } = component;
  const label = name || purl || "(no name)";
  if (!purl) return { name: label, reason: messages.no_purl(), at };
  try {
    const entry = entryOfPurl(purl, at, version);
    if ("reason" in entry) return entry;
    return { ...entry, ...(/^pkg:(deb|apk)\//.test(purl) ? trivySource(component) : trueName(component, entry)) };
  } catch (error) {
    return { name: label, reason: explanationOf(error), at };
  }
}

/** What to look for in JSON to find a component's line. Go's encoder escapes the "&" between a purl's qualifiers. */
export function placeInJson({ name, purl }: Component): Place {
  return `"${purl ?? name}"`.replace(/&.*/, "");
}

/** A purl may have lost its name's case, and Syft moves the end of a Go module's path to the subpath. */
function trueName({ name }: Component, inPurl: Pinned): Correction {
  if (!name) return {};
  const [whole, short] = [name.toLowerCase(), inPurl.name.toLowerCase()];
  return whole === short || (inPurl.ecosystem === "Go" && whole.startsWith(`${short}/`)) ? { name } : {};
}

/**
 * Trivy gives the source package beside the purl, where other generators put it inside. Its version counts too: Debian's
 * bsdutils 1:2.38 is built from util-linux 2.38, and the epoch would put it above every fix.
 */
function trivySource({ properties, sourceInfo }: Component): Correction {
  const [, name, version] = /^built package from: (\S+) (\S+)$/.exec(sourceInfo ?? "") ?? [];
  if (name && version) return { name, version };
  const [source, epoch, upstream, release] = ["Name", "Epoch", "Version", "Release"].map(
    (part) => properties?.find((property) => property.name === `aquasecurity:trivy:Src${part}`)?.value,
  );
  if (!source) return {};
  if (!upstream) return { name: source };
  return { name: source, version: `${epoch ? `${epoch}:` : ""}${upstream}${release ? `-${release}` : ""}` };
}
