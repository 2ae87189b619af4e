import { joined, type Message, worded } from "../../core/message.ts";
import type { Listing, ParsedFile } from "../result.ts";
import type { Subject } from "../subject.ts";
import { messages } from "./messages.ts";

const PREVIEW_BYTES = 4096;
const MAX_INSTRUCTIONS = 200;
const X86_BITS: Record<string, 32 | 64> = { x86: 32, "x86-64": 64 };
const TIERING_BUDGET = { never: 2_000_000_000, usual: 1_800_000 };

let decoderModule: Promise<typeof import("iced-x86")> | undefined;

/** Where an executable starts: the place in the file, and the address that the place is loaded at. */
export interface EntryPoint {
  offset: number;
  address: bigint;
}

/** Decodes the file's first bytes as x86-64, and the code at the entry point where that is x86 of either width. */
export async function addDisassembly(bytes: Buffer, file: Subject, entry?: EntryPoint): Promise<void> {
  const { record } = file;
  if (record.parent !== null && file.report.budget.disassembliesLeft-- <= 0) return;
  const head = { arch: "x86-64", ...worded("note", noteOnHead(record)), instructions: await decode(bytes, 64, 0n) };
  record.disassembly = { head, entry: null };
  const arch = record.binary?.arch ?? "";
  const bits = X86_BITS[arch];
  if (entry && bits && entry.offset < bytes.length) {
    const instructions = await decode(bytes.subarray(entry.offset), bits, entry.address);
    record.disassembly.entry = { arch, note: null, instructions };
  }
}

function noteOnHead({ binary, type }: ParsedFile): Message {
  if (!binary) {
    return type === "data" ? messages.head_of_unknown_format() : messages.head_of_other_type({ type: String(type) });
  }
  const header = messages.head_is_header({ format: binary.format });
  return binary.arch === "x86-64" ? header : joined(header, messages.other_architecture({ arch: binary.arch }));
}

async function decode(bytes: Buffer, bits: 32 | 64, address: bigint): Promise<Listing["instructions"]> {
  const { Decoder, DecoderOptions, Formatter, FormatterSyntax } = await loadDecoder();
  const decoder = new Decoder(bits, bytes.subarray(0, PREVIEW_BYTES), DecoderOptions.None);
  decoder.ip = address;
  const formatter = new Formatter(FormatterSyntax.Intel);
  Object.assign(formatter, { hexPrefix: "0x", hexSuffix: "", uppercaseHex: false, branchLeadingZeros: false });
  formatter.spaceAfterOperandSeparator = true;
  const instructions: Listing["instructions"] = [];
  while (decoder.canDecode && instructions.length < MAX_INSTRUCTIONS) {
    const start = decoder.position;
    const instruction = decoder.decode();
    instructions.push({
      address: `0x${instruction.ip.toString(16)}`,
      bytes: bytes.toString("hex", start, decoder.position),
      text: formatter.format(instruction),
    });
    instruction.free();
  }
  formatter.free();
  decoder.free();
  return instructions;
}

/**
 * V8 would optimise the code that builds the decoder's tables, after it has run its one time, and the process cannot
 * end until that is done: more than all the rest of a small file's parse. A module takes its budget as it loads.
 */
function loadDecoder(): Promise<typeof import("iced-x86")> {
  decoderModule ??= (async () => {
    const { setFlagsFromString } = await import("node:v8");
    setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.never}`);
    return import("iced-x86").finally(() => setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.usual}`));
  })();
  return decoderModule;
}
