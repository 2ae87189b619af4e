/** The source of VBA macros, after [MS-OVBA]. It is only ever read. */

import type { Subject } from "../subject.ts";
import { decodeCodePage } from "../text/code-pages.ts";
import { messages } from "./messages.ts";

/** Every module's source opens with "Attribute", whose first eight letters compress to themselves. */
const SOURCE_START = Buffer.from("\0Attribut");
const CONTAINER_SIGNATURE = 0x01;
const CHUNK_BYTES = 4096;

const RUNS_BY_ITSELF =
  /\b(?:Sub|Function) +(Auto_?(?:Open|Close|Exec|New)|(?:Document|Workbook)_(?:Open|Close|New|Activate))\b/gi;

export function readMacros(streams: Map<string, Buffer>, file: Subject): void {
  const project = [...streams].filter(([path]) => /(^|\/)VBA\/[^/]+$/i.test(path));
  if (project.length === 0) return;
  const triggers = new Set<string>();
  let modules = 0;
  for (const [path, stream] of project) {
    const start = stream.indexOf(SOURCE_START) - 3;
    if (start < 0 || stream[start] !== CONTAINER_SIGNATURE) continue;
    const source = decodeCodePage(Buffer.concat([...expand(stream.subarray(start + 1), file)]));
    file.addText(source.replace(/^Attribute VB_.*\r?\n/gm, ""), `macro ${path.slice(path.lastIndexOf("/") + 1)}`);
    for (const [, name = ""] of source.matchAll(RUNS_BY_ITSELF)) triggers.add(name);
    modules++;
  }
  const names = [...triggers];
  file.warn("macros_detected", names.length > 0 ? messages.automatic_vba_macros({ names }) : messages.vba_macros());
  if (modules === 0) file.skipPart(messages.macro_source_not_found());
}

/** Section 2.4.1: chunks of up to 4,096 bytes, each stored as it is or as literals and copies. */
function* expand(container: Buffer, file: Subject): Generator<Buffer> {
  for (let at = 0; at + 2 < container.length; ) {
    const header = container.readUInt16LE(at);
    const body = container.subarray(at + 2, at + 3 + (header & 0x0fff));
    const chunk = header & 0x8000 ? expandChunk(body) : body;
    file.report.budget.countExpanded(chunk.length);
    yield chunk;
    at += 2 + body.length;
  }
}

function expandChunk(body: Buffer): Buffer {
  const output: number[] = [];
  for (let at = 0; at < body.length && output.length < CHUNK_BYTES; ) {
    const flags = body.readUInt8(at++);
    for (let bit = 0; bit < 8 && at < body.length; bit++) {
      if ((flags & (1 << bit)) === 0) {
        output.push(body.readUInt8(at++));
        continue;
      }
      // A copy's distance takes as many of its 16 bits as the output so far needs, and its length the rest.
      const token = body.readUInt16LE(at);
      const lengthBits = 16 - Math.max(4, 32 - Math.clz32(Math.max(output.length - 1, 0)));
      const from = output.length - (token >> lengthBits) - 1;
      const length = (token & ((1 << lengthBits) - 1)) + 3;
      for (let index = 0; index < length; index++) output.push(output[from + index] ?? 0);
      at += 2;
    }
  }
  return Buffer.from(output);
}
