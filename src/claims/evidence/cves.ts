import type { Source } from "../../core/source.ts";
import { mainAndOtherRows } from "../../research/cve/main-products.ts";
import { groupBy } from "../../research/cve/record/group-by.ts";
import type { Cve, ShortCve } from "../../research/cve/schema.ts";
import type { CveList } from "../../research/cve/search/schema.ts";
import type { Triage, TriageItem } from "../../triage/schema.ts";
import { linkKey } from "../text/links.ts";
import { emptyFlaw, exploitationOf, type Flaw, type Install, type Records } from "./flaw.ts";
import { areOneProduct, type Product, packageOf, productNamed, productsOfRows } from "./product.ts";

export function readCve(cve: Cve, evidenceId: string): Records {
  const { main, others } = mainAndOtherRows(cve);
  const own = productsOfRows(main, { isMain: true, hasAllRanges: true });
  const short = shortFlaw(cve, cve.sources, evidenceId);
  const flaw: Flaw = {
    ...short,
    scores: short.scores && cve.scores,
    modified: cve.modified ? [cve.modified] : [],
    cwes: [...new Set([...cve.cwes.map(({ id }) => id), ...(cve.kev?.cwes ?? [])])].map((id) => id.toLowerCase()),
    products: [...own, ...productsOfRows(others, { isMain: false, hasAllRanges: true }), ...packagesOf(cve, own)],
    title: [short.title, main[0]?.vendor, ...cve.cwes.map(({ name }) => name)].join("\n"),
    links: cve.references.map(({ url }) => linkKey(url)),
  };
  return { flaws: [flaw], installs: [] };
}

/** OSV also lists forks and distributions' builds, whose versions say nothing of the original's. */
function packagesOf({ packages = [] }: Cve, own: readonly Product[]): Product[] {
  const groups = groupBy(packages, ({ ecosystem, name }) => `${ecosystem} ${name}`);
  const taken: Product[] = [];
  return groups.flatMap((rows) => {
    const { ecosystem = "", name = "" } = rows[0] ?? {};
    const ranges = {
      ecosystem,
      name,
      ranges: rows.map(({ range }) => range),
      fixed: rows.flatMap((r) => r.fixed ?? []),
    };
    const product = packageOf(ranges, { isMain: false, hasAllRanges: true });
    if (ecosystem.includes(":")) return product;
    const isFork = taken.some((other) => areOneProduct(other, product));
    taken.push(product);
    const isOwn = own.some((other) => areOneProduct(other, product)) || taken.length === 1;
    return { ...product, isMain: !isFork && isOwn, ...(isFork && { keys: product.keys.slice(-1) }) };
  });
}

export function readCveList(list: CveList, evidenceId: string): Records {
  const flaws = list.data.map((cve) => ({
    ...shortFlaw(cve, list.sources, evidenceId),
    products: productsOfRows(cve.affected ?? [], { isMain: true, hasAllRanges: false }),
  }));
  return { flaws, installs: installsOf(list, evidenceId) };
}

function installsOf(list: CveList, evidenceId: string): Install[] {
  const { understood, data, outcome, upgrade_to, upgrade_leaves } = list;
  if (!understood || !("product" in understood) || understood.version === null) return [];
  const [name = "", vendor = ""] = understood.product.split(":").reverse();
  return [
    {
      product: productNamed(vendor, name),
      version: understood.version,
      ids: data.filter(({ verdict }) => verdict === "affected").map(({ id }) => id.toLowerCase()),
      isComplete: outcome?.is === "not_affected",
      upgrade: upgrade_to ? { version: upgrade_to, leaves: upgrade_leaves.map((id) => id.toLowerCase()) } : undefined,
      evidenceId,
    },
  ];
}

export function readTriage({ data, sources, unknown }: Triage, evidenceId: string): Records {
  const ranked = data.map((item) => rankedFlaw(item, sources, evidenceId));
  const unranked = unknown.map(({ id, epss }) => ({ ...emptyFlaw(id, evidenceId), epss: epss ?? undefined }));
  return { flaws: [...ranked, ...unranked], installs: [] };
}

function rankedFlaw(item: TriageItem, sources: readonly Source[], evidenceId: string): Flaw {
  const flaw = shortFlaw({ ...item, kev: null }, sources, evidenceId);
  const aliases = item.aliases.map((id) => id.toLowerCase()).filter((id) => !id.startsWith("cve-"));
  return {
    ...flaw,
    ...exploitationOf(item, sources),
    ids: [...flaw.ids, ...aliases],
    scores: item.cvss ? [item.cvss] : undefined,
    rating: item.severity ?? undefined,
    title: item.summary,
    products: item.fixes.map(({ ecosystem, product, fixed }) =>
      ecosystem
        ? packageOf({ ecosystem, name: product, ranges: [], fixed }, { isMain: true, hasAllRanges: false })
        : { ...productNamed(product.split(/[\s:]/)[0] ?? "", product.replace(":", " ")), fixes: fixed },
    ),
  };
}

function shortFlaw(cve: Omit<ShortCve, "affected">, sources: readonly Source[], evidenceId: string): Flaw {
  const { id, cvss, kev, published, description } = cve;
  return {
    ...emptyFlaw(id, evidenceId),
    ...exploitationOf(cve, sources),
    // Of a CVE that is known from KEV alone, it is not known that nobody has scored it.
    scores: cvss ? [cvss] : published === "" ? undefined : [],
    published: published ? [published] : [],
    title: kev?.name ?? "",
    description: [description, kev?.description ?? ""].join("\n"),
  };
}
