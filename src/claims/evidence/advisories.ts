import type { Audit } from "../../audit/schema.ts";
import type { Source } from "../../core/source.ts";
import type { Advisory, AdvisoryList } from "../../research/advisories/schema.ts";
import { linkKey } from "../text/links.ts";
import { emptyFlaw, exploitationOf, type Flaw, type Install, type Records } from "./flaw.ts";
import { type Product, packageOf } from "./product.ts";

interface Asked {
  ecosystem: string;
  name: string;
  version: string | null;
}

export function readAdvisoryList(list: AdvisoryList, evidenceId: string): Records {
  const { data, undecided, package: asked, sources, upgrade_to, upgrade_leaves } = list;
  const flaws = [
    ...data.flatMap((advisory) => {
      const products = advisory.affected?.map((one) => packageOf(one, { isMain: true, hasAllRanges: true }));
      const flaws = flawsOf(advisory, products ?? [affectedBy(advisory, asked)], sources, evidenceId);
      return flaws.map((flaw) => ({ ...flaw, description: advisory.details ?? flaw.description }));
    }),
    ...undecided.flatMap((advisory) => flawsOf(advisory, [affectedBy(advisory, asked)], sources, evidenceId)),
  ];
  if (asked.version === null) return { flaws, installs: [] };
  const install: Install = {
    ...installOf({ ...asked, version: asked.version }, data, evidenceId),
    isComplete: data.length === list.total && undecided.length === 0 && list.outcome?.is !== "unknown",
    upgrade: upgrade_to ? { version: upgrade_to, leaves: inLowerCase(upgrade_leaves) } : undefined,
  };
  return { flaws, installs: [install] };
}

export function readAudit({ findings, sources }: Audit, evidenceId: string): Records {
  return {
    flaws: findings.flatMap((finding) =>
      finding.advisories.flatMap((one) => flawsOf(one, [affectedBy(one, finding)], sources, evidenceId)),
    ),
    installs: findings.map((finding) => {
      const version = finding.safe_version ?? finding.best_version?.version;
      const leaves = finding.safe_version ? [] : inLowerCase(finding.best_version?.remaining ?? []);
      const upgrade = version ? { version, leaves } : undefined;
      return { ...installOf(finding, finding.advisories, evidenceId), isComplete: true, upgrade };
    }),
  };
}

function installOf(
  asked: Asked & { version: string },
  advisories: readonly Advisory[],
  evidenceId: string,
): Omit<Install, "isComplete" | "upgrade"> {
  return {
    product: affectedBy({ ranges: [], fixed: [] }, asked),
    version: asked.version,
    ids: inLowerCase(advisories.flatMap(({ id, aliases }) => [id, ...aliases])),
    evidenceId,
  };
}

function affectedBy(
  { ranges, fixed }: Pick<Advisory, "ranges" | "fixed">,
  { ecosystem, name, version }: Asked,
): Product {
  return packageOf({ ecosystem, name, ranges, fixed }, { isMain: true, hasAllRanges: version === null });
}

/** An advisory is one flaw with its CVE. One that covers several CVEs is a flaw of its own beside each of them. */
function flawsOf(advisory: Advisory, products: Product[], sources: readonly Source[], evidenceId: string): Flaw[] {
  const { id, aliases, cves, scores, summary } = advisory;
  const flaw: Flaw = {
    ...emptyFlaw(id, evidenceId),
    ...exploitationOf(advisory, sources),
    ids: inLowerCase([id, ...aliases]),
    scores,
    rating: advisory.severity ?? undefined,
    published: advisory.published ? [advisory.published] : [],
    modified: advisory.modified ? [advisory.modified] : [],
    products,
    title: summary,
    description: summary,
    links: [advisory.url, ...advisory.references.map(({ url }) => url)].map(linkKey),
  };
  const others = flaw.ids.filter((one) => !one.startsWith("cve-"));
  if (cves.length <= 1)
    return [{ ...flaw, ids: [...new Set([...inLowerCase(cves.map((cve) => cve.id)), ...flaw.ids])] }];
  const ofCves = cves.map((cve) => ({ ...flaw, ...exploitationOf(cve, sources), ids: [cve.id.toLowerCase()] }));
  return [...(others.length > 0 ? [{ ...flaw, ids: others }] : []), ...ofCves];
}

function inLowerCase(ids: readonly string[]): string[] {
  return ids.map((id) => id.toLowerCase());
}
