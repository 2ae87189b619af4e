import { defineMessages } from "../../../core/message.ts";
import { counted } from "../../../core/text.ts";

type Records = { count: number; ids: readonly string[] };

const records = ({ count, ids }: Records): string =>
  `${counted(count, "record")} (${ids.join(", ")}${count > ids.length ? ", …" : ""})`;

export const messages = defineMessages("cve_verdict", {
  not_compared: (values: Records) => `${records(values)} of this product could not be compared with this version.`,
  no_ranges: (values: Records) => `For ${records(values)}, KEV names this product but no versions are known.`,
  read_records: () => "Read those records, or the vendor's advisories.",
  not_a_version: ({ version }: { version: string }) => `"${version}" was not understood as one version.`,
  other_scheme: ({ version }: { version: string }) =>
    `${version} is not numbered like any version in the records of this product.`,
  series: ({ version, product }: { version: string; product: string }) =>
    `${version} is a series of ${product}, not one version.`,
  series_judged: ({ version, is_release_too }: { version: string; is_release_too: boolean }) =>
    `${version} was read as a series. A CVE is affected if it covers ${is_release_too ? "the first release of it" : "all of it"}, ` +
    "and unknown if it covers only others. Give the full version for an exact answer.",
  give_whole: ({ example }: { example: string | null }) =>
    `Give the full version that is installed${example === null ? "" : `, in the form ${example}`}.`,
  package_version: ({ typed, upstream }: { typed: string; upstream: string }) =>
    `${typed} is a distribution's package version, and was judged as upstream ${upstream}. Distributions backport fixes, ` +
    "so ask about the package itself: vigia advisory ECOSYSTEM PACKAGE VERSION.",
  editions_disagree: (values: Records) => `For ${records(values)}, the verdict depends on the edition or platform.`,
  give_edition: () => "Name the edition with the product, in words or in a CPE.",
  depends_on_edition: ({ conditions }: { conditions: readonly string[] }) =>
    `This depends on the edition or platform: the version is listed only ${conditions.join(" or ") || "for the ordinary edition"}.`,
  fixed_in_one_edition: ({ fixed, conditions }: { fixed: string; conditions: readonly string[] }) =>
    `This depends on the edition or platform: ${fixed} is the fix ${conditions.join(" or ") || "for the ordinary edition"}, ` +
    "but another range holds this version.",
});
