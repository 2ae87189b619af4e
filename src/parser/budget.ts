import type { Content } from "./content.ts";
import { blameInput, Rejection } from "./errors.ts";
import { messages } from "./messages.ts";
import type { ParseLimits } from "./request.ts";

/** Keeps the result of an archive full of executables within what the host accepts. */
const MAX_SYMBOLS = 300_000;
const MAX_INNER_DISASSEMBLIES = 200;

/** What one upload may cost, counted across all its nesting and on real bytes, never on declared sizes. */
export class Budget {
  /** Bytes of inner files that may still be held in memory. */
  memoryLeft: number;
  /** Sections and imports that may still be listed. */
  symbolsLeft = MAX_SYMBOLS;
  disassembliesLeft = MAX_INNER_DISASSEMBLIES;
  private entries = 0;
  private expandedBytes = 0;
  private readonly limits: ParseLimits;
  private readonly uploadBytes: number;

  constructor(limits: ParseLimits, uploadBytes: number) {
    this.limits = limits;
    this.uploadBytes = uploadBytes;
    this.memoryLeft = limits.inner_file_bytes;
  }

  countEntry(): void {
    this.expectEntries(1);
    this.entries++;
  }

  /** Rejects as soon as an archive's index shows that its entries will not fit. */
  expectEntries(count: number): void {
    if (this.entries + count <= this.limits.entries) return;
    throw new Rejection("too_many_entries", messages.too_many_entries({ limit: this.limits.entries }));
  }

  countExpanded(bytes: number): void {
    const { expanded_bytes, ratio, ratio_from_bytes } = this.limits;
    this.expandedBytes += bytes;
    if (this.expandedBytes > expanded_bytes) {
      throw new Rejection("expanded_size", messages.expanded_size({ limit_bytes: expanded_bytes }));
    }
    if (this.expandedBytes >= ratio_from_bytes && this.expandedBytes > ratio * this.uploadBytes) {
      throw new Rejection("compression_ratio", messages.compression_ratio({ limit: ratio }));
    }
  }

  /** Passes unpacked bytes on, counting them. Whatever a decompressor throws means that its input is damaged. */
  async *metered(content: Content): AsyncGenerator<Uint8Array> {
    try {
      for await (const piece of content) {
        this.countExpanded(piece.length);
        yield piece;
      }
    } catch (error) {
      throw blameInput(error);
    }
  }
}
