import type { Range } from "../record/range.ts";

/** Words of one kind exclude each other. Those of different kinds do not: an LTS release can be an enterprise one. */
const KINDS = Object.entries({
  channel: "lts esr ltss weekly mainline classic continuous rapid",
  tier: "community enterprise open_source free pro professional premium standard advanced express essentials datacenter home business ultimate",
  certification: "fips ndcpp",
  hardware: "x86 x64 arm arm64 itanium sparc",
  system: "windows linux macos android iphone_os solaris",
}).map(([kind, words]) => ({ kind, words: new Set(words.split(" ")) }));

const SYNONYMS = new Map(
  Object.entries({
    community: "ce",
    enterprise: "ee",
    open_source: "oss opensource",
    professional: "pro",
    datacenter: "data_center",
    lts: "esm",
    x64: "amd64 x86_64 64_bit",
    x86: "i386 i686 x32 ia_32 32_bit",
    arm64: "aarch64",
    itanium: "ia64 ia_64",
    macos: "mac mac_os mac_os_x",
    iphone_os: "ios",
    linux: "linux_kernel",
    windows: "win32",
    "-": "weekly mainline rapid",
  }).flatMap(([word, others]) => others.split(" ").map((other) => [other, word] as const)),
);

/** How a range stands to the editions that were asked about. `own`: it names one of them. */
export type Relevance = "own" | "general" | "other" | "perhaps_other";

function plainEdition(word: string): string {
  const plain =
    word === "-"
      ? word
      : word
          .toLowerCase()
          .replace(/[ -]/g, "_")
          .replace(/_edition$/, "");
  return SYNONYMS.get(plain) ?? plain;
}

/** `ranges` are all of the product's, which show what editions it has. */
export function relevanceTo(editions: readonly string[], ranges: readonly Range[]): (range: Range) => Relevance {
  if (editions.length === 0) return () => "general";
  const asked = editions.map(plainEdition);
  const variants = new Map(ranges.map(({ variant }) => [variant.key, variant]));
  const named = new Set([...variants.values()].flatMap(({ edition }) => (edition ? plainEdition(edition) : [])));
  const known = new Set([...variants.values()].flatMap(({ qualifiers }) => qualifiers.map(plainEdition)));
  const kindOf = (word: string): string | undefined =>
    KINDS.find(({ words }) => words.has(word))?.kind ?? (named.has(word) ? "edition" : undefined);

  const relevanceOf = ({ edition, qualifiers }: Range["variant"]): Relevance => {
    const words = qualifiers.map(plainEdition);
    const unasked = words.filter((word) => !asked.some((own) => own === word || word.split("_").includes(own)));
    const unmet = asked.filter((own) => !words.includes(own));
    const excludes = (own: string, word: string): boolean =>
      own === "-"
        ? word === plainEdition(edition ?? "") && kindOf(word) !== "tier"
        : kindOf(own) !== undefined && kindOf(own) === kindOf(word);
    if (unasked.some((word) => unmet.some((own) => excludes(own, word)))) return "other";
    if (edition === "-" && asked.some((own) => own !== "-" && named.has(own))) return "other";
    if (unasked.length < words.length || (edition === "-" && asked.includes("-"))) return "own";
    const isUnplaced = (own: string): boolean => own !== "-" && !known.has(own) && kindOf(own) === undefined;
    return unasked.length > 0 && unmet.some(isUnplaced) ? "perhaps_other" : "general";
  };
  const byKey = new Map([...variants].map(([key, variant]) => [key, relevanceOf(variant)]));
  return ({ variant }) => byKey.get(variant.key) ?? "general";
}
