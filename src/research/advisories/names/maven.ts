import { allSpans } from "../match.ts";
import { messages } from "./messages.ts";
import type { Catalogue, Named, Naming, Reading } from "./reading.ts";

/** True groups that repeat their artifact. Maven Central grants no group without a domain, so the list does not grow. */
const OLD_GROUPS = new Set(
  `antlr aopalliance args4j asm avalon-framework backport-util-concurrent cglib classworlds colt commons-beanutils
   commons-chain commons-cli commons-codec commons-collections commons-configuration commons-daemon commons-dbcp
   commons-dbutils commons-digester commons-discovery commons-el commons-fileupload commons-httpclient commons-io
   commons-jxpath commons-lang commons-logging commons-net commons-pool commons-validator dnsjava dom4j isorelax jaxen
   jdepend jline joda-time junit log4j logkit ognl oro regexp stax wsdl4j xalan xml-apis xml-resolver xmlenc xmlpull
   xmlunit xom xpp3`.split(/\s+/),
);

/** A Jenkins plugin is named after the tool that it drives, such as junit or git, and is never that tool. */
const PLUGIN_GROUP = /jenkins|hudson/;
/** Unrelated people publish under these. */
const SHARED_DOMAIN = /^(com|io)\.git(hub|lab)$/;
const MAX_SUSPECTS = 5;

/** A jar need not say what its group is. SBOM generators then repeat the artifact, or make a group up from the manifest. */
export const mavenNaming: Naming = {
  related: () => [],

  read(named, catalogue) {
    const { name, version } = named;
    const [group, artifact] = partsOf(name);
    if (catalogue.isListed(name) || (group === artifact && OLD_GROUPS.has(group)))
      return group === artifact ? readOldGroup(named, catalogue) : {};

    const namesakes = (catalogue.search?.endingIn(artifact) ?? []).filter(
      (other) => other !== name && !PLUGIN_GROUP.test(partsOf(other)[0]),
    );
    const sameButForCase = namesakes.find((other) => other.toLowerCase() === name.toLowerCase());
    if (sameButForCase) return resolvedTo(sameButForCase, name);
    const affected = namesakes.filter((other) => catalogue.affects(other, version));
    if (group !== artifact)
      return doubting(
        name,
        affected.filter((other) => isKin(group, other)),
      );
    if (!catalogue.search) return guessed(name);
    const original = originalAmong(namesakes.filter(isNamedAfterItsGroup), catalogue);
    const isCertain = original && (affected.length === 0 || affected.includes(original));
    return isCertain ? resolvedTo(original, name) : doubting(name, affected);
  },
};

function partsOf(name: string): [group: string, artifact: string] {
  const [group = "", artifact = group] = name.split(":");
  return [group, artifact];
}

function resolvedTo(found: string, name: string): Reading {
  return { resolved: { names: [found], note: messages.group_resolved({ name, found }) } };
}

function guessed(name: string): Reading {
  return { doubted: { reason: messages.group_guessed({ name }), next: messages.find_group(), suspects: [] } };
}

function doubting(name: string, all: readonly string[]): Reading {
  if (all.length === 0) return {};
  const suspects = all.slice(0, MAX_SUSPECTS);
  return { doubted: { reason: messages.group_doubted({ name, suspects }), next: messages.find_group(), suspects } };
}

/** As log4j-core is after org.apache.logging.log4j. A single word, such as "core", could be anyone's. */
function isNamedAfterItsGroup(name: string): boolean {
  const [group, artifact] = partsOf(name.toLowerCase());
  const [project = "", ...rest] = artifact.split("-");
  return (
    rest.length > 0 &&
    group
      .split(".")
      .slice(1)
      .some((part) => part.startsWith(project))
  );
}

/** Whether `group` reads like a guess at the other package's, as org.springframework.core or log4j may. */
function isKin(group: string, other: string): boolean {
  const [otherGroup, artifact] = partsOf(other);
  if (!group.includes(".")) return other.split(/[.:-]/).includes(group);
  const domain = group.split(".", 2).join(".");
  return (
    !SHARED_DOMAIN.test(domain) &&
    `${otherGroup}.`.startsWith(`${domain}.`) &&
    isNamedAfterItsGroup(`${group}:${artifact}`)
  );
}

/** A fork has the original's artifact and a few of its advisories. */
function originalAmong(names: readonly string[], catalogue: Catalogue): string | undefined {
  const counted = names.map((name) => ({ name, count: catalogue.listings(name).length }));
  const [first, second] = counted.sort((a, b) => b.count - a.count);
  return first && first.count > 2 * (second?.count ?? 0) ? first.name : undefined;
}

/** log4j:log4j ends at version 1, so a version 2 is that of the project's later group, org.apache.logging.log4j. */
function readOldGroup({ name, version }: Named, catalogue: Catalogue): Reading {
  const ends = allSpans(catalogue.listings(name).flatMap(({ branches }) => branches)).flatMap(
    ({ interval, versions = [] }) => interval?.fixed ?? interval?.last_affected ?? versions,
  );
  if (version === null || ends.some((end) => Number.parseInt(end, 10) >= Number.parseInt(version, 10))) return {};
  if (!catalogue.search) return ends.length > 0 ? guessed(name) : {};
  const [project] = partsOf(name);
  const successors = catalogue.search.names().filter((other) => other.includes(`.${project}:${project}`));
  return doubting(
    name,
    successors.filter((other) => catalogue.affects(other, version)),
  );
}
