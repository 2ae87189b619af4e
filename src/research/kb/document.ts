import type { Message } from "../../core/message.ts";
import type { KbDomain } from "./schema.ts";

/** A document as a format reads it, before it is stored. */
export interface Draft {
  /** Unique within its source, and the same at every sync. */
  key: string;
  title: string;
  path: string | null;
  externalId: string | null;
  url: string;
  domains: readonly KbDomain[];
  tool: string | null;
  /** Other names for its subject, which count like the title. */
  aliases?: string[];
  /** What kind of thing it is, in words that people add to a query: "android", "technique". */
  keywords?: string;
  /** Further ids that lead here. `note` is shown to whoever used one. */
  otherIds?: { id: string; note?: string }[];
  sections: DraftSection[];
}

export interface DraftSection {
  heading: string;
  /** Markdown. */
  text: string;
  /** For lists of references and cross-links, which would match every query about what they point to. */
  unsearched?: boolean;
}

/** A source's files, by their path below its top folder. */
export type SourceFiles = ReadonlyMap<string, Uint8Array>;

export interface Reading {
  drafts: Draft[];
  /** What could not be read, and why. It does not cost the rest. */
  broken: Message[];
}

/** What every result says about where it came from. */
export interface Credit {
  id: string;
  name: string;
  license: string;
  attribution: string;
}

/** One Markdown file. */
export interface Page {
  path: string;
  /** The file's name without its extension. */
  stem: string;
  /** That name as words. */
  fileTitle: string;
  /** From the front matter, else the top heading, else the file's name. */
  title: string;
  front: Record<string, unknown>;
  body: string;
}

/** How a collection of Markdown files departs from "every file is a document, named by its title". */
export interface PageRules {
  domains: readonly KbDomain[];
  /** Further domains, for the paths that match. */
  alsoIn?: Partial<Record<KbDomain, RegExp>>;
  keywords?: string;
  /** Where it gives none, the file's address in its repository is used. */
  url?(page: Page): string | undefined;
  skip?(page: Page): boolean;
  /** Rewrites the collection's own markup. `pages` is all of it, for cross-references. */
  clean?(body: string, pages: readonly Page[]): string;
  describe?(page: Page): Partial<Draft>;
}

/** A public collection, pinned to a commit of a GitHub repository. */
export interface KbSource extends Credit, PageRules {
  repo: string;
  commit: string;
  /** Which files hold documents. A single path is fetched alone, without the repository around it. */
  paths: RegExp | string;
  /** Markdown unless it says otherwise. */
  format?: "attack" | "capec";
}
