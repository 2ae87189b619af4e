/** 7z, rar, cab, deb, ar, cpio and ISO 9660, through libarchive built for WebAssembly. */
import { ArchiveReader, type LibarchiveWasm, libarchiveWasm } from "libarchive-wasm";
import { Corrupt, Rejection, viaLibrary } from "../errors.ts";
import type { Entry, Subject } from "../subject.ts";
import { unpack } from "../unpack.ts";

const PIECE_BYTES = 256 * 1024;

/** Instances that finished cleanly. One that failed may be in any state, and is dropped. */
const idle: LibarchiveWasm[] = [];

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  if (!file.enterArchive()) return;
  const library = idle.pop() ?? (await libarchiveWasm());
  const failure = await viaLibrary(() => readEntries(library, bytes, file));
  if (!failure) idle.push(library);
  else if (/encrypt/i.test(failure))
    file.skipEncrypted(`so is its index. A password cannot open a ${file.record.type} here`);
  else if (/allocate|no memory/i.test(failure))
    throw new Rejection("out_of_memory", `This archive needs more memory than the sandbox allows: ${failure}.`);
  else throw new Corrupt(failure);
}

/** Returns libarchive's message if it stopped before the end. It reports that in no other way. */
async function readEntries(library: LibarchiveWasm, bytes: Buffer, file: Subject): Promise<string> {
  const reader = open(library, bytes);
  let count = 0;
  let explained = "";
  for (let found = reader.nextEntry(); found; found = reader.nextEntry()) {
    const inner = file.addEntry(entryOf(found, ++count));
    if (inner.record.path.includes("*"))
      inner.addFacts({ name: "partly unreadable: * stands for bytes outside ASCII" });
    if (inner.record.encrypted) inner.skipEncrypted(`a password cannot open a ${file.record.type} here`);
    else if (inner.record.kind === "file") await unpack(inner, file.report.budget.metered(contentOf(reader)));
    if (inner.record.hashes === null) explained = library.error_string(reader.archive);
  }
  const failure = library.error_string(reader.archive) || (count === 0 ? "no entry could be read" : "");
  if (!failure) reader.free();
  return failure === explained ? "" : failure;
}

function open(library: LibarchiveWasm, bytes: Buffer): ArchiveReader {
  try {
    return new ArchiveReader(library, new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch {
    // A failed open ends in a WebAssembly trap, whose message would only mislead.
    throw new Corrupt("its header cannot be read");
  }
}

function entryOf(found: NonNullable<ReturnType<ArchiveReader["nextEntry"]>>, position: number): Entry {
  // This build has no locale: it gives "*" for each character outside ASCII, or no name at all.
  const path = found.getPathname() || `(entry ${position}, name unreadable)`;
  const type = found.getFiletype();
  if (type === "Directory") return { path, kind: "folder" };
  if (type === "SymbolicLink") return { path, kind: "link", target: found.getSymlinkTarget() };
  return { path, size: Number(found.getSize()), encrypted: found.isEncrypted() };
}

function* contentOf(reader: ArchiveReader): Generator<Uint8Array> {
  for (let piece = reader.readData(PIECE_BYTES); piece.length > 0; piece = reader.readData(PIECE_BYTES)) {
    yield new Uint8Array(piece.buffer);
  }
}
