import { attestation } from "./attestation.ts";
import { cargoLock } from "./cargo-lock.ts";
import { composerLock } from "./composer-lock.ts";
import { cyclonedxJson } from "./cyclonedx-json.ts";
import { cyclonedxXml } from "./cyclonedx-xml.ts";
import type { Extractor } from "./extractor.ts";
import { gemfileLock } from "./gemfile-lock.ts";
import { goMod } from "./go-mod.ts";
import { gradleLockfile } from "./gradle-lockfile.ts";
import { mayHaveNoDependencies } from "./no-dependencies.ts";
import { nugetLock } from "./nuget-lock.ts";
import { packageLock } from "./package-lock.ts";
import { pipfileLock } from "./pipfile-lock.ts";
import { pnpmLock } from "./pnpm-lock.ts";
import { poetryLock } from "./poetry-lock.ts";
import { purlList } from "./purl-list.ts";
import { requirements } from "./requirements.ts";
import { spdxJson } from "./spdx-json.ts";
import { uvLock } from "./uv-lock.ts";
import { yarnBerry } from "./yarn-berry.ts";
import { yarnClassic } from "./yarn-classic.ts";

/** Those that are told by the loosest signs come last. */
export const EXTRACTORS: readonly Extractor[] = [
  ...[
    packageLock,
    yarnClassic,
    yarnBerry,
    pnpmLock,
    poetryLock,
    uvLock,
    pipfileLock,
    goMod,
    cargoLock,
    gemfileLock,
    composerLock,
    nugetLock,
  ].map(mayHaveNoDependencies),
  attestation,
  cyclonedxJson,
  cyclonedxXml,
  spdxJson,
  mayHaveNoDependencies(gradleLockfile),
  purlList,
  requirements,
];

const SBOMS = [cyclonedxJson, cyclonedxXml, spdxJson];

/**
 * By name, and among formats that share a name, or for a name that says nothing, by content. A file that another
 * includes is in pip's format, though it may hold no pin to tell it by.
 */
export function extractorFor(path: string, text: string, isIncluded: boolean): Extractor | undefined {
  if (isIncluded) return requirements;
  const named = extractorsNamed(path);
  // A wrapped SBOM keeps the name of a bare one, and bears its signs too.
  if (named.every((one) => SBOMS.includes(one)) && attestation.content.test(text)) return attestation;
  const recognises = ({ content }: Extractor): boolean => content.test(text);
  return named.find(recognises) ?? named[0] ?? EXTRACTORS.find(recognises);
}

export function extractorsNamed(path: string): Extractor[] {
  const [name = "", folder] = path.split(/[/\\]/).reverse();
  // Larger Python projects keep base.txt, dev.txt and so on in a folder called requirements.
  const tested = folder === "requirements" && name.endsWith(".txt") ? `requirements-${name}` : name;
  return EXTRACTORS.filter(({ fileName }) => fileName.test(tested));
}
