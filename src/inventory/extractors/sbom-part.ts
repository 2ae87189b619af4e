import { passedOver } from "../passed-over-messages.ts";
import { type Component, entryOfComponent } from "./component.ts";
import type { Entry, Place } from "./extractor.ts";

export interface Part extends Component {
  /** CycloneDX's `type`, or SPDX's `primaryPackagePurpose`. */
  type?: string | null;
}

const NOT_PACKAGES = /^(file|operating[-_]system|data|cryptographic-asset)$/i;
const NOT_RELEASED = ["lockfile.no_version", "lockfile.purl_type_not_covered"];

/** npm refuses to publish such a package, so one of that name in the registry is somebody else's. */
const NPM_PRIVATE = { name: "cdx:npm:package:private", value: "true" };
/** Trivy groups the packages of each lockfile or binary under an application that has this property. */
export const TRIVY_HEADING = { name: "aquasecurity:trivy:Class", value: "lang-pkgs" };

/** What an SBOM lists. A library, an application or a container that has no purl stays unchecked. */
export function entryOfPart(part: Part, at: Place): Entry {
  if (part.purl || !(NOT_PACKAGES.test(part.type ?? "") || has(part, TRIVY_HEADING))) return entryOfComponent(part, at);
  return { name: part.name || "(no name)", reason: passedOver.not_a_package(), at };
}

/**
 * What an SBOM describes. It is checked if it is a release of a package. An image, a repository or an unreleased build
 * is only the sum of the parts that follow.
 */
export function entriesOfRoot(root: Part, at: Place): Entry[] {
  if (!root.purl) return [];
  const entry = entryOfComponent(root, at);
  const isUnreleased = "version" in entry ? !/^v?\d/.test(entry.version) : NOT_RELEASED.includes(entry.reason.code);
  return [isUnreleased || has(root, NPM_PRIVATE) ? { name: entry.name, reason: passedOver.own_package(), at } : entry];
}

function has({ properties }: Part, wanted: { name: string; value: string }): boolean {
  return properties?.some(({ name, value }) => name === wanted.name && value === wanted.value) ?? false;
}
