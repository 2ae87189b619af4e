import type { Message } from "../../core/message.ts";
import type { Format } from "../formats.ts";

type Text = string | null | undefined;

/** One finding of a scanner, or one statement of a text. */
export interface Row {
  /** What was found. Never what a description or a reference merely mentions. */
  ids: readonly string[];
  /** The scanner's own ids for the same finding. */
  aliases?: readonly string[];
  assets?: readonly Text[];
  /** The name of an asset that is an address. */
  hostname?: Text;
  package?: { name: Text; version?: Text; fixed?: Text };
  /** The input's own word for why this needs no action, such as "Fixed" or "false positive". */
  closedAs?: Text;
}

/** Where a reader puts what it reads. */
export interface Sink {
  add(row: Row): void;
  note(message: Message): void;
}

/** Reads one format. `read` throws `Unreadable` where going on would give a shorter list that looks whole. */
export interface Reader<Document> {
  format: Format;
  recognises(document: Document): boolean;
  read(document: Document, sink: Sink): void;
}
