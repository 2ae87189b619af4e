import { invalidInput, notFound } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import type { ParsedFile } from "../../parser/result.ts";
import type { ParsedUpload } from "./findings.ts";
import { entryOf } from "./report.ts";
import type { ArchiveList, BinaryInfo, Disassembly } from "./schema.ts";

interface Located {
  file: ParsedFile;
  /** Its index and those of all the files inside it. */
  indexes: Set<number>;
}

/** The upload itself, or the file in it that `path` names: by its locator, or by an end of that which only it has. */
export function locate({ name, findings: { files } }: ParsedUpload, path: string | undefined): Located {
  const wanted = path?.trim() || files[0]?.locator || "";
  const tests: ((locator: string) => boolean)[] = [
    (locator) => locator === `${files[0]?.locator}!${wanted}`,
    (locator) => locator === wanted,
    (locator) => locator === wanted.replace(/:\d+$/, ""),
    (locator) => locator.endsWith(`!${wanted}`) || locator.endsWith(`/${wanted}`),
  ];
  // With no path the upload is meant, even if it holds a file of its own name.
  for (const test of path?.trim() ? tests : tests.slice(1)) {
    const [file, ...others] = files.filter(({ locator }) => test(locator));
    if (!file) continue;
    if (others.length === 0) return { file, indexes: withDescendants(files, files.indexOf(file)) };
    const some = [file, ...others].slice(0, 5).map(({ locator }) => excerpt(locator, 200));
    throw invalidInput(`Several files match that path. Give one in full: ${some.join(", ")}`);
  }
  throw notFound(`${name} holds no file called "${excerpt(wanted, 200)}". Its archive listing has the paths.`);
}

function withDescendants(files: ParsedFile[], index: number): Set<number> {
  const indexes = new Set([index]);
  for (const [other, { parent }] of files.entries()) if (parent !== null && indexes.has(parent)) indexes.add(other);
  return indexes;
}

export function binaryInfo(upload: ParsedUpload, path?: string): BinaryInfo {
  const { locator, size, type, hashes, entropy, binary, image, facts, not_inspected } = locate(upload, path).file;
  return {
    file_id: upload.id,
    locator,
    size,
    type,
    entropy,
    facts,
    not_inspected,
    ...(hashes ?? { md5: null, sha1: null, sha256: null }),
    binary: binary ?? null,
    image: image ?? null,
    warnings: upload.findings.warnings.filter((warning) => warning.locator.replace(/:\d+$/, "") === locator),
  };
}

export function archiveList(upload: ParsedUpload, path?: string): ArchiveList {
  const { files, warnings } = upload.findings;
  const { file, indexes } = locate(upload, path);
  if (indexes.size === 1 && file.not_inspected !== null) {
    throw invalidInput(`What ${file.locator} holds is unknown, because it was not inspected: ${file.not_inspected}`);
  }
  if (indexes.size === 1 && !file.is_archive) {
    throw invalidInput(`${file.locator} is not an archive and holds no other file. Its type is ${file.type}.`);
  }
  return {
    file_id: upload.id,
    locator: file.locator,
    entries: files
      .filter((inner, index) => indexes.has(index) && inner !== file)
      .map((inner) => entryOf(inner, files[0] ?? file)),
    warnings: warnings.filter(({ locator }) => locator.startsWith(file.locator)),
  };
}

export function disassembly(upload: ParsedUpload, start: Disassembly["start"], path?: string): Disassembly {
  const { file } = locate(upload, path);
  const listing = file.disassembly?.[start];
  if (listing) return { file_id: upload.id, locator: file.locator, start, ...listing };
  throw invalidInput(`${file.locator} ${whyNoListing(file)}`);
}

function whyNoListing({ disassembly, binary, type, not_inspected }: ParsedFile): string {
  if (!disassembly) {
    const why = not_inspected ?? `its type is ${type}, and of inner files only the first executables and raw data are`;
    return `was not disassembled: ${why}. To see more, upload it by itself.`;
  }
  if (!binary)
    return `has no entry point: its type is ${type}, not ELF, PE or Mach-O. Leave out start to decode its first bytes.`;
  return `(${binary.format} ${binary.kind} for ${binary.arch}) has no x86 code at an entry point, and only x86 is decoded.`;
}
