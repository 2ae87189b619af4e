import { defineMessages } from "../../core/message.ts";

export const messages = defineMessages("cve", {
  // A look-up.
  record_unknown: ({ id, cause }: { id: string; cause: string }) =>
    `${id} is not in the mirror and could not be fetched, so its record is unknown. ${cause} To fill the mirror, run: vigia sync cve`,
  no_record: ({ id, as_of }: { id: string; as_of: string }) =>
    `There is no published record of ${id} as of ${as_of.slice(0, 16)} UTC. The id may be mistyped, or only reserved.`,
  kev_ahead_of_nvd: ({ id, as_of }: { id: string; as_of: string }) =>
    `NVD has no record of ${id} as of ${as_of.slice(0, 16)} UTC, so its score and affected versions are unknown. Read the vendor's advisory.`,

  // The state of the mirror.
  never_loaded: () => "Never loaded. Run: vigia sync cve",
  out_of_date: () => "Out of date. Run: vigia sync cve.",
  /** Each of `years` is one year, or a run such as "2002-2023". */
  years_missing: ({ years }: { years: string[] }) =>
    `The mirror lacks the files for ${years.join(", ")}, so CVEs of those years may be absent.`,
  first_sync_unfinished: () =>
    "The first sync of NVD is still running or was cut short. Wait for it, or run: vigia sync cve",

  // The outside services.
  service_timed_out: ({ service, seconds }: { service: string; seconds: number }) =>
    `${service} did not answer within ${seconds} seconds.`,
  reply_without_record: ({ service, id }: { service: string; id: string }) =>
    `${service}'s reply holds no readable record of ${id}.`,
  nvd_refused: ({ cause }: { cause: string | null }) =>
    `NVD refused the request (${cause ?? "no reason given"}). Check NVD_API_KEY and VIGIA_NVD_API_URL.`,
  nvd_throttled: ({ status, has_key }: { status: number; has_key: boolean }) =>
    `NVD is limiting requests (HTTP ${status}). ${has_key ? "Try again shortly" : "Set NVD_API_KEY to raise the limit"}.`,
  nvd_reply_without_list: () => "NVD's reply has no list of CVEs.",
  epss_reply_without_list: () => "EPSS's reply has no list of scores.",
  kev_reply_unusable: ({ cause }: { cause: string }) => `CISA's reply cannot be used: ${cause}.`,
  kev_refused: ({ cause, url }: { cause: string; url: string }) =>
    `${cause} cisa.gov refuses many hosting providers' addresses. For CISA's own copy, set VIGIA_KEV_FEEDS_URL=${url}`,
  not_kev_catalogue: ({ cause }: { cause: string }) => `it is not the KEV catalogue (${cause})`,
  kev_date_form: ({ field }: { field: string }) => `${field}: write dates as 2026-01-31.`,
  kev_count_wrong: ({ declared, found }: { declared: number; found: number }) =>
    `it declares ${declared} entries and has ${found}`,
});
