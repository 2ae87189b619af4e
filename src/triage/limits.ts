/** Of the text that a server takes: a Nessus CSV of 50,000 rows, with its descriptions, is about this long. */
export const MAX_TEXT_CHARS = 100_000_000;
/** Of a file that the command reads for itself. V8 cannot hold a much longer string. */
export const MAX_FILE_BYTES = 400_000_000;
export const MAX_IDS = 100_000;
/** One id on one asset is a pair. A row for a cumulative update can make hundreds. */
export const MAX_PAIRS = 5_000_000;
/** Of the assets in all those pairs. */
export const MAX_PAIR_CHARS = 100_000_000;
/** About as many as the largest file holds, if it is a scanner's report. */
export const MAX_JSON_VALUES = 12_000_000;
/** Of the lists that a server works on. */
export const MAX_AT_ONCE = 2;
/** Of the process that reads one of them. */
export const MAX_HEAP_MB = 768;
/** Of JSON, XML and HTML. A mail program leaves many tags open. */
export const MAX_DEPTH = 500;
/** Of an asset, a package or a version. */
export const MAX_NAME_CHARS = 300;
