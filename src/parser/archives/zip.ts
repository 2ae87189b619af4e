import { joined } from "../content.ts";
import type { Subject } from "../subject.ts";
import { unlessUnreadable, unpack } from "../unpack.ts";
import { readIndex, type ZipEntry } from "./zip-index.ts";

const MAX_LINK_BYTES = 4096;

/** Zip, and the formats that are zips by another name. */
export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const entries = await readIndex(bytes, file);
  const has = (name: RegExp): boolean => entries.some(({ path, encrypted }) => !encrypted && name.test(path));
  if (has(/^\[Content_Types\]\.xml$/) && has(/^(word|xl|ppt)\//)) {
    await (await import("../documents/ooxml.ts")).readPackage(entries, file, unpackEntry);
  } else if (has(/^mimetype$/) && has(/^content\.xml$/)) {
    await (await import("../documents/open-document.ts")).readPackage(entries, file, unpackEntry);
  } else {
    if (has(/^AndroidManifest\.xml$/)) file.record.type = "apk";
    else if (has(/^META-INF\/MANIFEST\.MF$/)) file.record.type = "jar";
    if (!file.enterArchive()) return;
    for (const entry of entries) {
      const inner = await unpackEntry(entry, file);
      if (entry.path === "AndroidManifest.xml") file.addFacts(inner.record.facts);
    }
  }
}

async function unpackEntry(entry: ZipEntry, zip: Subject): Promise<Subject> {
  const inner = zip.addEntry(entry);
  if (entry.kind === "folder") return inner;
  if (!(await entry.opens())) {
    inner.skipLocked();
  } else if (entry.kind === "link" && (entry.size ?? 0) <= MAX_LINK_BYTES) {
    await unlessUnreadable(inner, async () => inner.linkTo(String(await joined(entry.content()))));
  } else {
    await unpack(inner, entry.content());
  }
  return inner;
}
