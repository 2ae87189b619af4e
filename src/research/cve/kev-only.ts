import type { CveFacts, KevEntry } from "./schema.ts";

/** In place of one of NVD's statuses. */
const KEV_ONLY_STATUS = "KEV only, NVD unknown";

/** Whether all that is known of a CVE is its KEV entry. Its lack of a score, dates or versions then means nothing. */
export function isKevOnly({ status }: { status: string }): boolean {
  return status === KEV_ONLY_STATUS;
}

/** Stands in for the record of a CVE that CISA lists, until NVD's own is at hand. */
export function factsFromKev(id: string, { name, description, notes = "", cwes = [] }: KevEntry): CveFacts {
  const urls = (notes.match(/https?:\/\/[^\s;]+/g) ?? []).map((url) => url.replace(/[.,]$/, ""));
  return {
    id,
    status: KEV_ONLY_STATUS,
    description: description || name,
    published: "",
    modified: "",
    tags: [],
    cvss: null,
    scores: [],
    ssvc: null,
    cwes,
    affected: [],
    references: Array.from(new Set(urls), (url) => ({ url, tags: [] })),
  };
}
