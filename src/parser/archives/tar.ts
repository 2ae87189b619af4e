import { Readable } from "node:stream";
import { extract, type Header } from "tar-stream";
import type { Content } from "../content.ts";
import { blameInput } from "../errors.ts";
import type { Entry, Subject } from "../subject.ts";
import { unpackOrThrow } from "../unpack.ts";

/** An option that the library has and its types lack. */
const ACCEPT_OLDEST_FORMAT: object = { allowUnknownFormat: true };

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  if (file.enterArchive()) await readEntries(file.report.budget.metered([bytes]), file);
}

/** Streams through the archive, which may be far larger than memory. `content` counts its own bytes. */
export async function readEntries(content: Content, file: Subject): Promise<void> {
  const entries = extract(ACCEPT_OLDEST_FORMAT);
  const source = Readable.from(content, { highWaterMark: 1 });
  source.on("error", (error) => entries.destroy(error)).pipe(entries);
  try {
    for await (const stream of entries) {
      const inner = file.addEntry(entryOf(stream.header));
      if (inner.record.kind === "file") await unpackOrThrow(inner, stream as Content);
      else stream.resume();
    }
  } catch (error) {
    // A limit that the source ran into comes back from the library as a mere broken stream.
    throw blameInput(source.errored ?? error);
  } finally {
    source.destroy();
  }
}

function entryOf({ name, size = 0, type, linkname }: Header): Entry {
  if (type === "directory") return { path: name, kind: "folder" };
  if (type === "symlink" || type === "link") return { path: name, kind: "link", target: linkname ?? "" };
  return { path: name, size };
}
