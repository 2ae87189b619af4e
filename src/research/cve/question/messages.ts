import { defineMessages } from "../../../core/message.ts";

export const messages = defineMessages("cve_question", {
  backports: ({ distribution }: { distribution: string }) =>
    `This is ${distribution}'s build. Distributions backport fixes without changing the upstream version, so some of ` +
    "these CVEs may be fixed in it. For a sure answer, look up the advisories of the installed package (vigia advisory).",

  name_guessed: ({ typed, product }: { typed: string; product: string }) =>
    `"${typed}" is no product's whole name, and was taken to mean ${product}.`,
  name_in_doubt: ({ typed, product }: { typed: string; product: string }) =>
    `"${typed}" was taken to mean ${product}, but may be another product.`,
  confirm_product: ({ product }: { product: string }) => `If you do mean that one, give ${product} as the product.`,
  version_is_range: ({ version }: { version: string }) =>
    `The text gives a range of versions, and only ${version} was compared.`,
  give_exact_version: () => "Find the exact version that is installed, and ask with that.",
  others_named: ({ others }: { others: string[] }) => `Also named, but not judged: ${others.join(", ")}.`,
  ask_for_each: () => "Ask about each product on its own.",
});
