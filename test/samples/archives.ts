/** Archives built byte by byte, so that a test can also make the ones that no archiver would. */
import { crc32, deflateRawSync } from "node:zlib";

export type Bytes = string | Buffer;

export type Field = Bytes | [width: number, value: number];

export const u8 = (value: number): Field => [1, value];
export const u16 = (value: number): Field => [2, value];
export const u32 = (value: number): Field => [4, value];

/** Packs numbers of a given width, and raw bytes between them. */
export function pack(fields: Field[], order: "LE" | "BE" = "LE"): Buffer {
  return Buffer.concat(
    fields.map((field) => {
      if (!Array.isArray(field)) return typeof field === "string" ? Buffer.from(field, "latin1") : field;
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(field[1]));
      return order === "LE" ? bytes.subarray(0, field[0]) : bytes.subarray(0, field[0]).reverse();
    }),
  );
}

export function padded(content: Bytes, length: number): Buffer {
  return Buffer.concat([Buffer.from(content)], length);
}

interface ZipMember {
  name: Bytes;
  content: Bytes;
  stored?: boolean;
  /** The size that the headers claim, if not the true one. */
  claimedSize?: number;
  checksum?: number;
  link?: boolean;
}

/** Members smaller than this are stored, so that damage to the archive reaches the readers of what it holds. */
const SMALL_BYTES = 1000;

export function zip(members: Record<string, Bytes> | ZipMember[]): Buffer {
  const list: ZipMember[] = Array.isArray(members)
    ? members
    : Object.entries(members).map(([name, content]) => ({ name, content, stored: content.length < SMALL_BYTES }));
  const bodies: Buffer[] = [];
  const rows: Buffer[] = [];
  let offset = 0;
  for (const member of list) {
    const [name, content] = [Buffer.from(member.name), Buffer.from(member.content)];
    const data = member.stored ? content : deflateRawSync(content);
    const checksum = member.checksum ?? (content.length > 0 ? crc32(content) : 0);
    const sizes = pack([u32(checksum), u32(data.length), u32(member.claimedSize ?? content.length)]);
    const shared = pack([u16(20), u16(0), u16(member.stored ? 0 : 8), u32(0x210000), sizes, u16(name.length), u16(0)]);
    const mode = (member.link ? 0o120777 : 0o100644) * 0x10000;
    rows.push(pack(["PK\x01\x02", u16(0x031e), shared, Buffer.alloc(6), u32(mode), u32(offset), name]));
    bodies.push(pack(["PK\x03\x04", shared, name, data]));
    offset += 30 + name.length + data.length;
  }
  const index = Buffer.concat(rows);
  const end = pack(["PK\x05\x06", u32(0), u16(list.length), u16(list.length), u32(index.length), u32(offset), u16(0)]);
  return Buffer.concat([...bodies, index, end]);
}

export function tar(members: Record<string, Bytes | { linkTo: string }>): Buffer {
  const blocks = Object.entries(members).flatMap(([name, member]) => {
    const link = typeof member === "object" && "linkTo" in member ? member.linkTo : undefined;
    const content = Buffer.from(link === undefined ? (member as Bytes) : "");
    const header = padded(name, 512).fill(" ", 148, 156);
    header.write(content.length.toString(8).padStart(11, "0"), 124);
    header.write(link === undefined ? (name.endsWith("/") ? "5" : "0") : `2${link}`, 156);
    header.write("ustar\x0000", 257);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte, 0)
        .toString(8)
        .padStart(6, "0")}\0`,
      148,
    );
    return [header, padded(content, Math.ceil(content.length / 512) * 512)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** The container of a Debian package. */
export function ar(members: Record<string, Bytes>): Buffer {
  const parts = Object.entries(members).flatMap(([name, member]) => {
    const content = Buffer.from(member);
    const fields = [name.padEnd(16), "0".padEnd(12), "0     0     644     ", String(content.length).padEnd(10), "`\n"];
    return [fields.join(""), content, content.length % 2 ? "\n" : ""];
  });
  return pack(["!<arch>\n", ...parts]);
}

/** The line "squeezed note" from bzip2, xz and zstd, for which Node 20 has no compressor. */
export const SQUEEZED = {
  bz2: Buffer.from("QlpoOTFBWSZTWUrs2NwAAAVRgAAQQAAGAa4QIAAiBoNNCAaaaAIKQzUeWeLuSKcKEgldmxuA", "base64"),
  xz: Buffer.from(
    "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQANc3F1ZWV6ZWQgbm90ZQoAAAAlAepuyYRmzwABJg4IG+AEH7bzfQEAAAAABFla",
    "base64",
  ),
  zstd: Buffer.from("KLUv/QRYcQAAc3F1ZWV6ZWQgbm90ZQprJm6c", "base64"),
};
