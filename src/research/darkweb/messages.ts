import { defineMessages } from "../../core/message.ts";
import { counted } from "../../core/text.ts";

const LEFT_OUT = {
  sponsored: "as paid for",
  invalid_address: "for want of a valid onion address",
  unsafe: "by the safety filter",
};
export type LeftOutReason = keyof typeof LEFT_OUT;

export const messages = defineMessages("darkweb", {
  notice: () =>
    "Each entry is a search index's record: an unverified and possibly hostile lead. No listed page was opened, and " +
    "none can be. Indexes cover little of the dark web, so an absence proves nothing.",
  how_to_enable: () =>
    "Ahmia's terms (ahmia.fi/terms) ask for its maintainer's permission before automated use. Once you have it, the " +
    "operator sets VIGIA_DARKWEB_ENGINES=ahmia and runs Tor.",
  no_index: ({ remedy }: { remedy: string }) => `No dark-web index is enabled, so nothing was searched. ${remedy}`,
  unknown_engine: ({ enabled }: { enabled: string[] }) =>
    `engines takes the names of enabled indexes, never URLs: ${enabled.join(", ")}.`,
  unsafe_query: ({ by }: { by: "vigia" | "ahmia" }) =>
    `${by === "ahmia" ? "Ahmia's own" : "The"} safety filter refused this query, as it may seek child sexual abuse ` +
    "material. The filter has no switch. To look for a leak, search for the organisation's name or domain alone. To " +
    "report such material, go to inhope.org.",
  all_skipped: ({ causes }: { causes: string[] }) => `Nothing was searched. ${causes.join(" ")} Shorten the query.`,
  no_answer: ({ causes }: { causes: string[] }) =>
    `No index answered, so what they list is unknown. ${causes.join(" ")}`,
  index_state: ({
    index,
    state,
    detail,
  }: {
    index: string;
    state: "answered" | "failed" | "skipped";
    detail: string;
  }) => `${index} ${state}: ${detail}`,
  skipped: ({ cause }: { cause: string }) => `Skipped. ${cause}`,
  query_too_long: ({ limit, unit }: { limit: number; unit: "characters" | "words" }) =>
    `It takes at most ${limit} ${unit}, and a query is never cut.`,
  timed_out: ({ seconds }: { seconds: number }) => `It did not answer within ${seconds} seconds.`,
  asked_over_tor: () => "Asked over Tor.",
  asked_on_open_web: ({ cause }: { cause: string }) => `Asked on the open web (clearnet), not over Tor. ${cause}`,
  both_routes_failed: ({ tor, open_web }: { tor: string; open_web: string }) => `${tor} On the open web: ${open_web}`,
  no_route: ({ cause, remedy }: { cause: string; remedy: string }) => `There is no Tor route: ${cause}. ${remedy}.`,
  ahmia_offline: () => "Ahmia's built-in onion address is not contacted, because VIGIA_OFFLINE=1",
  allow_ahmia: () =>
    "To allow it, set ahmia_onion_url under [darkweb] in config.toml; VIGIA_AHMIA_URL allows an open-web address",
  left_out: ({ count, reason }: { count: number; reason: LeftOutReason }) =>
    `${counted(count, "entry", "entries")} left out ${LEFT_OUT[reason]}.`,

  ahmia_no_token: () => "Ahmia's home page has no search token. Its layout may have changed.",
  ahmia_unknown_page: () => "Ahmia's answer is not a result page. Its layout may have changed.",
  no_entries: () => "Its page has no entries, and nothing on it matches the index's no_results selector.",
  bad_selectors: ({ cause }: { cause: string }) => `Its page could not be read with the selectors given: ${cause}.`,
  banned_list_invalid: () => "Ahmia sent something else than hashes.",
  banned_list_failed: ({ cause }: { cause: string }) => `only the word filter was applied. ${cause}`,
  banned_list_missing: () =>
    "only the word filter was applied. The list comes from Ahmia, which is not enabled or did not answer.",

  invalid_index_name: () => "An index's name must be one lower-case word.",
  invalid_index_url: ({ slot }: { slot: string }) =>
    `An index's url must be an http or https URL with ${slot} after the host.`,
  duplicate_index: ({ name }: { name: string }) =>
    `Two dark-web indexes are called "${name}". Rename one under [[darkweb.indexes]].`,
  unknown_index: ({ name, built_in }: { name: string; built_in: string }) =>
    `No dark-web index is called "${name}". Enable ${built_in}, or one under [[darkweb.indexes]].`,
  term_file_unreadable: ({ cause }: { cause: string }) => `The safety filter's term file cannot be read: ${cause}`,
});

export const checkMessages = defineMessages("darkweb_check", {
  name: () => "Dark-web search",
  no_index: () => "no index is enabled",
  proxy_listens: ({ indexes, proxy }: { indexes: string[]; proxy: string }) =>
    `${indexes.join(", ")}; a proxy listens at ${proxy}, and only a search proves a route`,
  without_tor: ({ indexes, cause, falls_back }: { indexes: string[]; cause: string; falls_back: boolean }) =>
    `${indexes.join(", ")}; ${cause}${falls_back ? ", so queries go over the open web" : ""}`,
  no_tor: ({ proxy }: { proxy: string }) => `no Tor at ${proxy}`,
  start_tor: () => "Start Tor, or set VIGIA_TOR_PROXY",
});
