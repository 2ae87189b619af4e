import { MIB } from "../../core/limits.ts";
import { defineMessages } from "../../core/message.ts";

const ATTACKS = {
  sql_injection: "SQL injection",
  nosql_or_ldap_injection: "NoSQL or LDAP injection",
  cross_site_scripting: "cross-site scripting",
  path_traversal: "path traversal",
  command_injection: "command injection",
  template_injection: "template or expression injection",
  xml_entity_injection: "XML entity injection",
  file_inclusion: "file inclusion",
  header_or_null_byte_injection: "header or null-byte injection",
};
export type AttackKind = keyof typeof ATTACKS;

const EXPOSED_FILES = {
  version_control: "a version-control folder",
  environment: "an environment file",
  credentials: "a credential store",
  server_configuration: "a server's configuration",
  backup: "a backup",
  diagnostics: "a diagnostic endpoint",
};
export type ExposedKind = keyof typeof EXPOSED_FILES;

export const messages = defineMessages("web", {
  not_a_url: () => "That is not a URL. Give a whole address, such as https://example.org/advisory.",
  url_too_long: ({ max_chars }: { max_chars: number }) => `A URL must be at most ${max_chars} characters.`,
  attack_string: ({ kind }: { kind: AttackKind }) =>
    `This URL holds the syntax of ${ATTACKS[kind]}. vigia sends no payload to any site: give the page's address without it.`,
  exposed_file: ({ kind }: { kind: ExposedKind }) =>
    `This URL asks for ${EXPOSED_FILES[kind]}, which a site only serves by mistake. vigia does not probe sites: read an advisory ` +
    "or a write-up instead.",
  redirect_unusable: ({ host }: { host: string }) => `${host} redirected to an unusable address.`,
  redirect_refused: ({ host, cause }: { host: string; cause: string }) => `${host} redirected elsewhere. ${cause}`,
  too_many_redirects: ({ host, max }: { host: string; max: number }) =>
    `${host} redirected more than ${max} times. It may need cookies: use a browser.`,
  robots_failed: ({ host, status }: { host: string; status: number }) =>
    `${host} answered HTTP ${status} for its robots.txt, which by RFC 9309 closes the whole site ` +
    "to automated readers. Try again in a minute, or use a browser.",
  robots_disallowed: ({ host }: { host: string }) =>
    `The robots.txt of ${host} closes this page to automated readers. Use a browser.`,
  page_timed_out: ({ host, seconds }: { host: string; seconds: number }) =>
    `${host} was not read within ${seconds} seconds. Try later, or another source.`,
  host_path_limit: ({ host, max, minutes, seconds }: { host: string; max: number; minutes: number; seconds: number }) =>
    `vigia reads at most ${max} different pages of one host in ${minutes} minutes, ` +
    `for all users together, and ${host} has had them. Try again in ${seconds} s.`,
  no_such_page: ({ host, status }: { host: string; status: number }) =>
    `${host} has no such page (HTTP ${status}). Search for its new address.`,
  unread_content_type: ({ type }: { type: string }) =>
    `This is ${type}, and only HTML, text, JSON and XML are read. Download it and attach the file.`,
  binary_page: () => "This is a binary file, not a page. Download it and attach the file.",
  page_too_large: ({ max_bytes }: { max_bytes: number }) =>
    `This page is over ${max_bytes / MIB} MB, counted after decompression. Download it and attach the file.`,
});

export const searchMessages = defineMessages("web_search", {
  switched_off: () => "Web search is switched off: search = false under [web] in config.toml.",
  no_words: () => "query must hold a word to search for.",
  failed: ({ causes, offline }: { causes: string[]; offline: boolean }) =>
    `The search failed, so what the web holds is unknown. ${causes.join(" ")} ` +
    (offline ? "Set VIGIA_SEARXNG_URL to search from a closed network." : "Try again later."),
  provider_failed: ({ provider, cause }: { provider: string; cause: string }) => `${provider}: ${cause}`,
  timed_out: ({ seconds }: { seconds: number }) => `No answer within ${seconds} seconds.`,
  unknown_form: ({ service }: { service: string }) => `${service} answered in a form that vigia does not know.`,
  key_rejected: ({ service, setting }: { service: string; setting: string }) =>
    `${service} rejected the key. Check ${setting}.`,
  brave_query_too_long: ({ max_words }: { max_words: number }) =>
    `Brave takes at most ${max_words} words. Shorten the query.`,
  brave_query_rejected: () => "Brave rejected the query.",
  searxng_json_off: () => "SearXNG refused to answer in JSON. Set search.formats: [html, json] in its settings.yml.",
  searxng_limiter: () =>
    "SearXNG's limiter, which is meant to keep programs out, refused. Set server.limiter: false in its settings.yml.",
  searxng_no_answer: ({ engines }: { engines: string }) => `SearXNG got no answer from: ${engines}.`,
  searxng_incomplete: ({ engines }: { engines: string }) => `incomplete: no answer from ${engines}`,
  tavily_plan_spent: () => "The Tavily plan is used up.",
  tavily_keyless: () => "Tavily's trial mode; set VIGIA_SEARXNG_URL, BRAVE_API_KEY or TAVILY_API_KEY for regular use",
  wikipedia_only: () => "a reduced result: only the encyclopedia was searched, not the web",
});

export const checkMessages = defineMessages("web_check", {
  search: () => "Web search",
  reader: () => "Page reader",
  offline: () => "VIGIA_OFFLINE=1",
  switched_off: () => "switched off under [web] in config.toml",
  providers: ({ providers }: { providers: string[] }) => `queries are sent to ${providers.join(", then ")}`,
  set_searxng: () => "Set VIGIA_SEARXNG_URL to a SearXNG of your own",
  set_provider: () => "Set VIGIA_SEARXNG_URL, BRAVE_API_KEY or TAVILY_API_KEY",
  reads_directly: () => "reads public sites directly",
  proxy_unusable: () => "a web proxy is set, which the reader cannot use",
  allow_direct: () => "Allow direct connections to ports 80 and 443",
});
