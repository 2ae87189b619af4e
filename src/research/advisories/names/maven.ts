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
    const namesakes = (catalogue.search?.endingIn(artifact) ?? []).filter(
      (other) => other !== name && !PLUGIN_GROUP.test(partsOf(other)[0]),
    );
    if (catalogue.isListed(name) || (group === artifact && OLD_GROUPS.has(group)))
      return group === artifact ? doubting(name, successors(named, catalogue)) : {};

    const sameButForCase = namesakes.find((other) => other.toLowerCase() === name.toLowerCase());
    if (sameButForCase) return resolvedTo(sameButForCase, name);
    const affected = namesakes.filter((other) => catalogue.affects(other, version));
    if (group !== artifact)
      return doubting(
        name,
        affected.filter((other) => isKin(group, other)),
      );
    if (!catalogue.search) {
      return { doubted: { reason: messages.group_guessed({ name }), next: messages.find_group(), suspects: [] } };
    }
    const [only, ...others] = namesakes.filter(isNamedAfterItsGroup);
    const isCertain = only && others.length === 0 && (affected.length === 0 || affected.includes(only));
    return isCertain ? resolvedTo(only, name) : doubting(name, affected);
  },
};

export function partsOf(name: string): [group: string, artifact: string] {
  const [group = "", artifact = group] = name.split(":");
  return [group, artifact];
}

function resolvedTo(found: string, name: string): Reading {
  return { resolved: { names: [found], note: messages.group_resolved({ name, found }) } };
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

/** log4j:log4j ends at version 1, so a version 2 is that of the project's later group, org.apache.logging.log4j. */
function successors({ name, version }: Named, catalogue: Catalogue): string[] {
  const ends = allSpans(catalogue.listings(name).flatMap(({ branches }) => branches)).flatMap(
    ({ interval, versions = [] }) => interval?.fixed ?? interval?.last_affected ?? versions,
  );
  if (version === null || ends.some((end) => Number.parseInt(end, 10) >= Number.parseInt(version, 10))) return [];
  const [project] = partsOf(name);
  return (catalogue.search?.names() ?? []).filter(
    (other) => other.includes(`.${project}:${project}`) && catalogue.affects(other, version),
  );
}
