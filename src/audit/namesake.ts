import type { NotRead } from "../inventory/inventory.ts";
import type { OsvMirrorReader } from "../research/advisories/mirror.ts";
import { exactlyNamed, mayHold } from "../research/advisories/names/catalogue.ts";
import { tidyVersion } from "../research/advisories/question.ts";
import { parseEcosystem } from "../versions/ecosystems.ts";
import { messages } from "./messages.ts";

/**
 * A file cannot show that a local package is no copy, so one is not passed over if a published namesake is affected. Only
 * the mirror is asked, because the name may be private.
 */
export function withNamesakeDoubted(item: NotRead, mirror: OsvMirrorReader): NotRead {
  if (!item.namesake) return item;
  const { name, version } = item.namesake;
  const { ecosystem } = parseEcosystem(item.namesake.ecosystem);
  // Malware is published under the names that projects give their own packages.
  const listings = exactlyNamed(mirror.listings(ecosystem, name), ecosystem, name).filter(
    ({ details }) => !details().malicious,
  );
  return mayHold(listings, ecosystem, version && tidyVersion(version, ecosystem))
    ? { ...item, reason: messages.may_be_copy({ ecosystem: ecosystem.name }) }
    : item;
}
