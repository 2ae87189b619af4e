import { defineMessages } from "../../../core/message.ts";

export const messages = defineMessages("advisory", {
  // The question.
  not_an_id: ({ typed }: { typed: string }) =>
    `"${typed}" is not an advisory's id, such as GHSA-jfh8-c2jp-5v3q, PYSEC-2021-142 or DSA-5417-1. ` +
    "For a package, give its ecosystem and its name.",
  id_or_package: () => "Give a package's name and ecosystem, or an advisory's id.",

  // No answer.
  no_such_id: ({ id }: { id: string }) => `OSV has no advisory ${id}. Check the id against where you found it.`,
  none_for_cve: ({ id }: { id: string }) =>
    `OSV has no advisory for ${id}. It covers open-source packages only, so open the CVE itself: vigia cve ${id}`,
  id_unknown: ({ id, mirror, cause, next }: { id: string; mirror: string; cause: string; next: string }) =>
    `It is unknown whether OSV has ${id}. ${mirror} OSV's API gave no answer. ${cause} ${next}`,
  not_in_mirror: ({ ecosystems, as_of }: { ecosystems: string[]; as_of: string | undefined }) =>
    `The mirror lacks it, but holds only ${ecosystems.join(", ")}${as_of ? `, as of ${as_of}` : ""}.`,
  not_kept: () => "The mirror has its id and nothing more, so it was withdrawn, or could not be read at the last sync.",
  another_record: ({ id }: { id: string }) => `It sent ${id}, which was not asked for.`,
  no_mirror: () => "OSV is not mirrored.",
  sync_or_open: ({ url }: { url: string }) =>
    `Run \`vigia sync osv\` with its ecosystem listed under [osv] in config.toml, or open ${url}`,
  open_cve: ({ id }: { id: string }) => `For the CVE's own record, run \`vigia cve ${id}\`.`,
  server_too_old: ({ url }: { url: string }) =>
    `The server at ${url} cannot open an advisory by its id. Ask about the package, or have the server upgraded.`,

  // Notes on an answer.
  withdrawn: ({ id, date }: { id: string; date: string }) =>
    `${id} was WITHDRAWN on ${date}. Its database no longer stands behind it, and it is not reported for any package.`,
  opened_as: ({ typed, ids }: { typed: string; ids: string[] }) => `${typed} was found in ${ids.join(", ")}.`,
  only_mirrored: ({ ecosystems }: { ecosystems: string[] }) =>
    `Only the mirrored ecosystems were searched: ${ecosystems.join(", ")}.`,
  details_not_kept: () =>
    "The mirror was synced before it kept details, symbols and the packages of other ecosystems, so those are left out. Run: vigia sync osv",
  aliases_not_fetched: ({ ids }: { ids: string[] }) =>
    `These aliases were not fetched, and may name further packages: ${ids.join(", ")}.`,
  version_not_judged: () =>
    "No version was judged. For a verdict, ask with the package's name, its ecosystem and the version, and no id.",
  from_api: () => "The mirror lacks this advisory, so OSV's API was asked",
});
