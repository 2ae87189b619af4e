import { defineMessages } from "../core/message.ts";

export const messages = defineMessages("versions", {
  unknown_ecosystem: ({ typed, meant, valid }: { typed: string; meant: string | null; valid: string[] }) =>
    `"${typed}" is not an ecosystem.${meant ? ` Did you mean ${meant}?` : ""} ` +
    `The valid ones are: ${valid.join(", ")}. A distribution takes a release, as in Debian:12.`,

  not_a_purl: ({ typed, cause }: { typed: string; cause: string }) =>
    `"${typed}" is not a package URL (${cause}). One looks like pkg:npm/lodash@4.17.20.`,
  purl_go_version: () => "a Go version reads v1.2.3",
  purl_without_vendor: () => "it names no vendor",

  not_a_version: ({ typed, cause }: { typed: string; cause: string }) => `"${typed}" is not a version: ${cause}.`,
  empty: () => "it is empty",
  too_long: () => "it is too long",
  is_range: () => "it is a range",
  is_commit: () => "it looks like a commit",
  is_branch: () => "it looks like a branch, a tag or an address",
  against_rules: () => "it does not follow this ecosystem's rules",
});
