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
  cyclonedxJson,
  cyclonedxXml,
  spdxJson,
  mayHaveNoDependencies(gradleLockfile),
  purlList,
  requirements,
];

/** Known by name, because some would pass for a format that is read: bun.lock looks like npm's. */
const OTHER_FORMATS = [
  /^(bun|conan|deno|glide|Gopkg|mix|packrat|paket|pdm|pixi|Podfile|pubspec|rebar|renv|stack\.yaml)\.lock$/,
  /^(pom\.xml|build\.sbt|bun\.lockb|pylock(\..+)?\.toml|conda-lock\.ya?ml|cabal\.project\.freeze)$/,
  /^(Package\.resolved|packages\.config)$/,
];

export function isOtherFormat(path: string): boolean {
  const name = path.split(/[/\\]/).at(-1) ?? "";
  return OTHER_FORMATS.some((pattern) => pattern.test(name));
}

/**
 * By name, and among formats that share a name, or for a name that says nothing, by content. A file that another
 * includes is in pip's format, though it may hold no pin to tell it by.
 */
export function extractorFor(path: string, text: string, isIncluded: boolean): Extractor | undefined {
  if (isIncluded) return requirements;
  const named = extractorsNamed(path);
  const recognises = ({ content }: Extractor): boolean => content.test(text);
  return named.find(recognises) ?? named[0] ?? EXTRACTORS.find(recognises);
}

export function extractorsNamed(path: string): Extractor[] {
  const [name = "", folder] = path.split(/[/\\]/).reverse();
  // Larger Python projects keep base.txt, dev.txt and so on in a folder called requirements.
  const tested = folder === "requirements" && name.endsWith(".txt") ? `requirements-${name}` : name;
  return EXTRACTORS.filter(({ fileName }) => fileName.test(tested));
}
