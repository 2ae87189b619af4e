import { label } from "./label.ts";

const MAX_NAME_BYTES = 1000;

/** Reads the fields of a binary format in its byte order and word size. A read past the end throws. */
export class Fields {
  readonly bytes: Buffer;
  readonly bits: 32 | 64;
  /** Bytes in an address. */
  readonly wordBytes: number;
  private readonly littleEndian: boolean;

  constructor(bytes: Buffer, littleEndian: boolean, bits: 32 | 64 = 32) {
    this.bytes = bytes;
    this.littleEndian = littleEndian;
    this.bits = bits;
    this.wordBytes = bits / 8;
  }

  u8(at: number): number {
    return this.bytes.readUInt8(at);
  }

  u16(at: number): number {
    return this.littleEndian ? this.bytes.readUInt16LE(at) : this.bytes.readUInt16BE(at);
  }

  u32(at: number): number {
    return this.littleEndian ? this.bytes.readUInt32LE(at) : this.bytes.readUInt32BE(at);
  }

  /** Exact, as a kernel's addresses are too large for a number. */
  address(at: number): bigint {
    if (this.bits === 32) return BigInt(this.u32(at));
    return this.littleEndian ? this.bytes.readBigUInt64LE(at) : this.bytes.readBigUInt64BE(at);
  }

  /** An offset or a size. */
  word(at: number): number {
    return Number(this.address(at));
  }

  /** A string that ends at a NUL or after `maxBytes`. */
  name(at: number, maxBytes = MAX_NAME_BYTES): string {
    const field = this.bytes.subarray(at, at + maxBytes);
    const end = field.indexOf(0);
    return label(field.toString("utf8", 0, end < 0 ? field.length : end));
  }
}
