import { defineMessages } from "../../../core/message.ts";
import { counted } from "../../../core/text.ts";

/** The first of a list of products, and how many more there are. */
type Products = { products: string[]; more: number };

const listed = ({ products, more }: Products): string => products.join(", ") + (more > 0 ? ` and ${more} more` : "");
const kevEntries = (count: number): string => counted(count, "KEV entry", "KEV entries");

const NOT_LOADED = { nvd: "The CVE mirror is empty", epss: "EPSS is not loaded", kev: "KEV is not loaded" };

export const messages = defineMessages("cve_search", {
  // The question.
  not_a_date: ({ field }: { field: string }) => `${field} must be a date such as 2026-01-31.`,
  not_a_cwe: () => "cwe must be an id such as CWE-79.",
  version_without_product: () => "A version needs a product too.",
  no_words: () => "The search text has no letters or digits. Give a word, or only filters.",
  too_many_words: ({ limit }: { limit: number }) => `The search text may have at most ${limit} words.`,
  cpe_incomplete: () => "That CPE has no vendor and product. One looks like cpe:2.3:a:openbsd:openssh:9.6:p1.",
  two_versions: ({ in_cpe, asked }: { in_cpe: string; asked: string }) =>
    `The CPE names version ${in_cpe} but ${asked} was asked for. Give only one.`,
  unknown_product: ({ typed, ...similar }: { typed: string } & Products) =>
    `No CVE in the mirror names the product "${typed}". ` +
    (similar.products.length > 0 ? `Did you mean: ${listed(similar)}?` : "Try a text search for its name."),
  ambiguous_product: ({ typed, ...known }: { typed: string } & Products) =>
    `Several vendors have a product called "${typed}". Say which: ${listed(known)}.`,

  // Why there is no answer.
  not_loaded: ({ source }: { source: keyof typeof NOT_LOADED }) =>
    `${NOT_LOADED[source]}, so the answer is unknown. Run: vigia sync cve`,
  no_mirror_or_api: ({ cause }: { cause: string }) =>
    `The CVE mirror is empty and NVD could not be asked, so the answer is unknown. ${cause} Run: vigia sync cve`,

  // Notes on a list.
  version_summary: (values: { product: string; version: string; affected: number; unknown: number }) =>
    `${values.product} ${values.version}: ${values.affected} affected, and ${values.unknown} that name the product but cannot be compared. ` +
    "A distribution may have fixed a CVE without changing the version, and a CVE with no product data is not listed.",
  same_product: ({ products }: { products: string[] }) => `Taken to be the same product: ${products.join(", ")}.`,
  products_left_out: ({ product, ...others }: { product: string } & Products) =>
    `Only ${product} was searched, not: ${listed(others)}.`,
  unknown_vendor: ({ similar }: { similar: string[] }) =>
    `No CVE in the mirror names that vendor.${similar.length > 0 ? ` Did you mean: ${similar.join(", ")}?` : ""}`,
  kev_not_searched: ({ count }: { count: number }) =>
    `Not searched: ${kevEntries(count)} with no record in the mirror. Run: vigia sync cve`,
  product_kev_not_searched: ({ count }: { count: number }) =>
    `Not searched: ${kevEntries(count)} of this product with no record in the mirror. Run: vigia sync cve`,
  asked_by_keyword: ({ read, total }: { read: number; total: number }) =>
    "The mirror has no match, so NVD was asked by keyword." +
    (total > read ? ` Only the newest ${read} of its ${total} matches were read.` : ""),

  // Notes on one result.
  more_ranges: ({ count }: { count: number }) => `The record has ${counted(count, "more range")}.`,
  matched_by_kev: ({ has_other_products }: { has_other_products: boolean }) =>
    `Matched by the name in its KEV entry. NVD gives no affected versions${has_other_products ? " under that name" : ""}, so none is known to be safe.`,
});
