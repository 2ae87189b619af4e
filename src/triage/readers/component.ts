import { messageOf } from "../../core/problem.ts";
import { entryOfPurl } from "./purl-list.ts";
import type { Entry, Place } from "./reader.ts";

/** What CycloneDX and SPDX say of one part of a product. */
export interface Component {
  name?: string | null;
  version?: string | null;
  purl?: string | null;
  properties?: readonly { name: string; value?: string }[];
}

const TRIVY_SOURCE_NAME = "aquasecurity:trivy:SrcName";

/** A component that cannot be identified is listed as not checked, and does not cost the rest. */
export function entryOfComponent({ name, version, purl, properties }: Component, at: Place): Entry {
  const label = name || purl || "(no name)";
  if (!purl) return { name: label, reason: "It has no package URL (purl), so its ecosystem is unknown.", at };
  try {
    const entry = entryOfPurl(purl, at, version);
    // Trivy gives the source package as a property, where other generators put it in the purl.
    const source = properties?.find((property) => property.name === TRIVY_SOURCE_NAME)?.value;
    return source && /^pkg:(deb|apk)\//.test(purl) ? { ...entry, name: source } : entry;
  } catch (error) {
    return { name: label, reason: messageOf(error), at };
  }
}
