import { defineMessages } from "../../../core/message.ts";
import { counted } from "../../../core/text.ts";

/** The first of a list of products, and how many more there are. */
type Products = { products: string[]; more: number };

type Package = { ecosystem: string; name: string };

const listed = ({ products, more }: Products): string => products.join(", ") + (more > 0 ? ` and ${more} more` : "");
const quoted = (words: string[]): string => words.map((word) => `"${word}"`).join(", ");

const ASK_AS_PACKAGE = "For a library or a distribution's package, look up its advisories (vigia advisory).";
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
    `The product names version ${in_cpe} but ${asked} was asked for. Give only one.`,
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

  // Why a list proves nothing, and what to try.
  nothing_matches: ({ words, filters }: { words: string[]; filters: string[] }) =>
    `No record in the mirror ${[
      words.length > 0 && `has all of ${quoted(words)} in its description, product names or KEV entry`,
      filters.length > 0 && `passes ${filters.join(", ")}`,
    ]
      .filter(Boolean)
      .join(" and ")}.`,
  filters_too_narrow: ({ count }: { count: number }) =>
    `Leave out a filter: with none, there are ${counted(count, "result")}.`,
  fewer_words: () =>
    "Each word occurs, but never with all the others. Use fewer words, or name a product and its version.",
  words_occur_nowhere: ({ words, similar }: { words: string[]; similar: string[] }) =>
    `No record holds ${quoted(words)}. Check the spelling, or try the product's or its vendor's official name.` +
    (similar.length > 0 ? ` Products with a similar name, which may well be others: ${similar.join(", ")}.` : ""),
  not_recognised: ({ name, version }: { name: string; version: string }) =>
    `"${name}" is no product that the mirror knows, so version ${version} was compared with nothing.`,
  pick_product: (similar: Products) =>
    `Only if one of these is the same product, ask again with its name: ${listed(similar)}. ${ASK_AS_PACKAGE}`,
  try_other_name: () =>
    `Try the product's official name with its vendor, or search for the name alone. ${ASK_AS_PACKAGE}`,
  no_records: ({ product }: { product: string }) => `No record in the mirror names ${product}.`,
  try_words: () => "Search for its name as words, or read its vendor's advisories.",
  none_passes: ({ product, count }: { product: string; count: number }) =>
    `${product} has ${counted(count, "record")} in the mirror, and none was listed.`,
  none_listed: () => "The mirror has no such record to list, or a filter left it out.",
  drop_filters: () => "Leave out the filters and the words.",
  look_up_ids: ({ ids }: { ids: string[] }) => `Not listed here, so look each up by its id: ${ids.join(", ")}.`,
  only_keywords: () =>
    "The CVE mirror is empty, and NVD's search by keyword reads only descriptions and compares no version.",
  sync_and_ask: () => "Run: vigia sync cve",
  ask_after_sync: () => "Ask again when the sync has finished.",
  likely_same: ({ product, count }: { product: string; count: number }) =>
    `${product} may be the same product, and this version would be affected by ${counted(count, "record")} of it.`,
  ask_under: ({ product }: { product: string }) => `Check whether ${product} is what you run.`,
  described: ({ count }: { count: number }) =>
    `The product is named in the text of ${counted(count, "record")} with no affected versions yet.`,
  asked_elsewhere: ({ ids, product }: { ids: string[]; product: string }) =>
    `The mirror does not list ${product} under ${ids.join(", ")}, but a product can have an affected one inside.`,
  check_components: () => "Read its vendor's advisories, or audit its components (vigia audit).",
  read_descriptions: () => "Read the descriptions of those listed as unknown.",
  held_as_package: ({
    ecosystem,
    name,
    version,
    count,
    ids,
  }: Package & { version: string; count: number; ids: string[] }) =>
    `${name} in ${ecosystem} appears to be this product, and OSV lists its version ${version} as affected by ` +
    `${ids.join(", ")}${count > ids.length ? ` and ${count - ids.length} more` : ""}.`,
  ask_as_package: ({ ecosystem, name, version }: Package & { version: string | null }) =>
    `Look up the advisories of the package: vigia advisory ${/ /.test(ecosystem) ? `"${ecosystem}"` : ecosystem} ${name}${version ? ` ${version}` : ""}.`,
  part_of: ({ part, product, count }: { part: string; product: string; count: number }) =>
    `${part} is also a part of ${product}, and this version would be affected by ${counted(count, "record")} of that.`,

  // How the question was read.
  read_as_vendor: ({ vendor }: { vendor: string }) => `${vendor} was read as a vendor, so all its products are listed.`,
  read_as_filters: ({ filters }: { filters: string[] }) => `The words were read as a filter: ${filters.join(", ")}.`,
  nickname_means: ({ name, ids }: { name: string; ids: string[] }) => `${name} is ${ids.join(", ")}.`,
  could_be_product: ({ product, version }: { product: string; version: string | null }) =>
    `These records only hold the words. For those that affect ${product}${version ? ` ${version}` : ""}, give that as the product.`,
  searched_fewer_words: ({ words }: { words: string }) => `Only these words were searched for: ${words}.`,
  words_set_aside: ({ words }: { words: string }) => `These words did not narrow the list: ${words}.`,

  // Notes on a list.
  asked_not_held: ({ ids, version }: { ids: string[]; version: string }) =>
    `No range of ${ids.join(", ")} holds version ${version}.`,
  filtered_out: ({ count }: { count: number }) => `The filters left out ${count} of those.`,
  version_summary: (values: { product: string; version: string; affected: number; unknown: number }) =>
    `${values.product} ${values.version}: ${values.affected} affected, and ${values.unknown} that name the product but cannot be compared. ` +
    "A distribution may have fixed a CVE without changing the version, and a CVE with no product data is not listed.",
  only_without_versions: () =>
    "Only records that name no versions affect it. Such a record covers every release, even one made long after its fix.",
  same_product: (names: Products) => `Taken to be the same product: ${listed(names)}.`,
  products_left_out: ({ product, ...others }: { product: string } & Products) =>
    `Only ${product} was searched, not: ${listed(others)}.`,
  unknown_vendor: ({ similar }: { similar: string[] }) =>
    `No CVE in the mirror names that vendor.${similar.length > 0 ? ` Did you mean: ${similar.join(", ")}?` : ""}`,
  asked_by_keyword: ({ read, total }: { read: number; total: number }) =>
    "The mirror has no match, so NVD was asked by keyword." +
    (total > read ? ` Only the newest ${read} of its ${total} matches were read.` : ""),

  // Notes on one result.
  filed_under: ({ product }: { product: string }) =>
    `Filed under ${product}, which may or may not be the same product.`,
  kev_only: () =>
    "Known from its KEV entry alone. The mirror lacks NVD's record, so its score and versions are unknown.",
  only_described: () => "Its description names the product, but it gives no affected versions.",
  names_no_versions: () =>
    "The record names no versions, so it may have been fixed before this one. Read its description.",
  more_ranges: ({ count }: { count: number }) => `The record has ${counted(count, "more range")}.`,
  matched_by_kev: ({ has_other_products }: { has_other_products: boolean }) =>
    `Matched by the name in its KEV entry. NVD gives no affected versions${has_other_products ? " under that name" : ""}, so none is known to be safe.`,
});
