import { type Message, messageIn } from "../../core/message.ts";
import { invalidInput, notFound } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import type { ParsedFile } from "../../parser/result.ts";
import type { ParsedUpload } from "./findings.ts";
import { messages } from "./messages.ts";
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
    throw invalidInput(messages.ambiguous_path({ locators: some }));
  }
  throw notFound(messages.no_inner_file({ name, path: excerpt(wanted, 200) }));
}

function withDescendants(files: ParsedFile[], index: number): Set<number> {
  const indexes = new Set([index]);
  for (const [other, { parent }] of files.entries()) if (parent !== null && indexes.has(parent)) indexes.add(other);
  return indexes;
}

export function binaryInfo(upload: ParsedUpload, path?: string): BinaryInfo {
  const { file } = locate(upload, path);
  const { locator, size, type, hashes, entropy, binary, image, facts, not_inspected, not_inspected_coded } = file;
  return {
    file_id: upload.id,
    locator,
    size,
    type,
    entropy,
    facts,
    not_inspected,
    not_inspected_coded,
    ...(hashes ?? { md5: null, sha1: null, sha256: null }),
    binary: binary ?? null,
    image: image ?? null,
    warnings: upload.findings.warnings.filter((warning) => warning.locator.replace(/:\d+$/, "") === locator),
  };
}

export function archiveList(upload: ParsedUpload, path?: string): ArchiveList {
  const { files, warnings } = upload.findings;
  const { file, indexes } = locate(upload, path);
  const reason = messageIn(file, "not_inspected");
  if (indexes.size === 1 && reason) {
    throw invalidInput(messages.contents_not_inspected({ locator: file.locator, reason }));
  }
  if (indexes.size === 1 && !file.is_archive) {
    throw invalidInput(messages.not_an_archive({ locator: file.locator, type: file.type }));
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
  throw invalidInput(whyNoListing(file));
}

function whyNoListing(file: ParsedFile): Message {
  const { locator, disassembly, binary, type } = file;
  if (!disassembly) {
    const reason = messageIn(file, "not_inspected");
    return reason ? messages.code_not_inspected({ locator, reason }) : messages.not_disassembled({ locator, type });
  }
  if (!binary) return messages.no_entry_point({ locator, type });
  return messages.no_x86_code({ locator, format: binary.format, kind: binary.kind, arch: binary.arch });
}
