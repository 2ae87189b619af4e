import { defineMessages } from "../../core/message.ts";
import { counted, formatBytes } from "../../core/text.ts";

const NEXT_STEP =
  "The knowledge base is curated, so a niche technique may be missing from it. Web search is the next step.";

export const messages = defineMessages("kb", {
  // A search.
  unknown_domain: ({ typed, domains }: { typed: string; domains: readonly string[] }) =>
    `There is no domain "${typed}". The domains are: ${domains.join(", ")}.`,
  unknown_source: ({ typed, sources }: { typed: string; sources: readonly string[] }) =>
    `There is no source "${typed}". The sources are: ${sources.join(", ")}.`,
  unknown_tool: ({ typed, similar }: { typed: string; similar: string[] }) =>
    `No loaded document is about the tool "${typed}". ` +
    (similar.length > 0 ? `Did you mean ${similar.join(" or ")}?` : "Search for its name without the tool filter."),
  unknown_word: ({ word }: { word: string }) => `No loaded document has the word "${word}".`,
  unknown_id_in_query: ({ id }: { id: string }) => `No loaded document has the id ${id}.`,
  respelled: ({ word, read_as }: { word: string; read_as: string }) => `Read "${word}" as "${read_as}".`,
  read_as_spanish: ({ terms }: { terms: string[] }) => `Read as Spanish, and searched for: ${terms.join(", ")}.`,
  query_cut: ({ limit }: { limit: number }) => `Only the first ${limit} words were searched for.`,
  sources_not_searched: ({ count }: { count: number }) =>
    `${counted(count, "source")} could not be searched, so this may be incomplete. Run: vigia sync kb`,
  nothing_fits: () => `Nothing fits in the loaded sources. ${NEXT_STEP}`,
  nothing_fits_well: () => `Nothing fits well: these have only part of the query. ${NEXT_STEP}`,

  // Reading a document.
  unknown_id: ({ id }: { id: string }) =>
    `No loaded document has the id "${id}". Search the knowledge base, and use a result's id.`,
  source_not_loaded: ({ id, source, cause }: { id: string; source: string; cause: string | undefined }) =>
    `Whether "${id}" exists is unknown: ${source} is not loaded. ${cause}`,
  past_last_section: ({ last }: { last: number }) => `from must be at most ${last}, the last section of this document.`,
  id_shared: ({ document }: { document: string }) => `${document} has this id too.`,

  // The state of a source.
  out_of_date: () => "Out of date. Run: vigia sync kb",
  never_loaded: () => "Run: vigia sync kb",
  last_load_failed: ({ cause }: { cause: string }) => `The last load failed, so the one before it answers. ${cause}`,

  // A sync.
  downloading: ({ source }: { source: string }) => source,
  file_absent: ({ path }: { path: string }) => `${path} was not found on the server.`,
  archive_unreadable: ({ source, cause }: { source: string; cause: string }) =>
    `The archive of ${source} cannot be read: ${cause}.`,
  archive_too_large: ({ limit_bytes }: { limit_bytes: number }) => `its documents are over ${formatBytes(limit_bytes)}`,
  no_expected_files: () => "it has none of the expected files",
  no_documents: () => "it holds no documents",
  not_stix: () => "it is not a STIX bundle",
  documents_skipped: ({ faults }: { faults: string[] }) => faults.join("; "),
  file_not_text: ({ path }: { path: string }) => `${path} is not text`,
  object_malformed: ({ number }: { number: number }) => `object ${number} is malformed`,
  object_unnamed: ({ object, catalogue }: { object: string; catalogue: string }) =>
    `${object} has no ${catalogue} id or no name`,
  document_repeated: ({ key }: { key: string }) => `${key} is there twice`,
});
