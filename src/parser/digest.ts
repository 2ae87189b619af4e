import { createHash } from "node:crypto";
import type { ParsedFile } from "./result.ts";

/** Size, hashes and entropy of bytes that arrive in pieces. */
export class Digest {
  private size = 0;
  private readonly counts = new Float64Array(256);
  private readonly md5 = createHash("md5");
  private readonly sha1 = createHash("sha1");
  private readonly sha256 = createHash("sha256");

  update(bytes: Uint8Array): this {
    this.size += bytes.length;
    for (const hash of [this.md5, this.sha1, this.sha256]) hash.update(bytes);
    countBytes(bytes, this.counts);
    return this;
  }

  finish(): Pick<ParsedFile, "size" | "hashes" | "entropy"> {
    return {
      size: this.size,
      hashes: { md5: this.md5.digest("hex"), sha1: this.sha1.digest("hex"), sha256: this.sha256.digest("hex") },
      entropy: shannonEntropy(this.counts, this.size),
    };
  }
}

export function entropyOf(bytes: Uint8Array): number {
  const counts = new Float64Array(256);
  countBytes(bytes, counts);
  return shannonEntropy(counts, bytes.length);
}

function countBytes(bytes: Uint8Array, counts: Float64Array): void {
  // An indexed loop is several times as fast as for-of here, and every byte passes through it.
  for (let at = 0; at < bytes.length; at++) (counts[bytes[at] as number] as number)++;
}

function shannonEntropy(counts: Float64Array, total: number): number {
  const bits = counts.reduce((sum, count) => (count === 0 ? sum : sum + (count / total) * Math.log2(total / count)), 0);
  return Math.round(bits * 10_000) / 10_000;
}
