import type { ZipEntry } from "../archives/zip-index.ts";
import type { Content } from "../content.ts";
import type { Subject } from "../subject.ts";

/** Lists an entry as a file inside the document, and inspects it. */
export type UnpackEntry = (entry: ZipEntry, parent: Subject) => Promise<unknown>;

/** The parts of a document that is a zip. It keeps track of those read, so that none goes unseen or is counted twice. */
export class Package {
  private readonly entries: ZipEntry[];
  private readonly unread: Set<ZipEntry>;
  private readonly file: Subject;

  constructor(entries: ZipEntry[], file: Subject) {
    this.entries = entries.filter(({ kind }) => kind !== "folder");
    this.unread = new Set(this.entries);
    this.file = file;
  }

  has(pattern: RegExp): boolean {
    return this.entries.some(({ path }) => pattern.test(path));
  }

  /** The unread parts whose names match, in natural order: slide2 before slide10. They count as read from here on. */
  take(wanted: RegExp | string): { path: string; content: Content }[] {
    const matches = (path: string): boolean => (typeof wanted === "string" ? path === wanted : wanted.test(path));
    return [...this.unread]
      .filter(({ path, encrypted }) => !encrypted && matches(path))
      .sort((a, b) => a.path.length - b.path.length || (a.path < b.path ? -1 : 1))
      .map((entry) => {
        this.unread.delete(entry);
        this.file.report.budget.countEntry();
        return { path: entry.path, content: entry.content() };
      });
  }

  /** Parts that hold only layout are expanded for the limits' sake. Any other is inspected as a file of its own. */
  async finish(layout: RegExp, unpackEntry: UnpackEntry): Promise<void> {
    for (const { content } of this.take(layout)) {
      for await (const _ of content);
    }
    for (const entry of this.unread) await unpackEntry(entry, this.file);
  }
}
