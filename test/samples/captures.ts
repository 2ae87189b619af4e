/** Packet captures between addresses that are set aside for documentation. */
import { pack, padded, u8, u16, u32 } from "./archives.ts";

const SECONDS = 1_700_000_000;

function frame(protocol: 6 | 17, port: number, payload: Buffer): Buffer {
  const transport = padded(pack([u16(50_000), u16(port), Buffer.alloc(8), u8(0x50)], "BE"), protocol === 6 ? 20 : 8);
  const ip = pack([u8(0x45), Buffer.alloc(8), u8(protocol), u16(0), Buffer.from([192, 0, 2, 1, 198, 51, 100, 7])]);
  return pack([Buffer.alloc(12), u16(0x0800), ip, transport, payload], "BE");
}

function tlsHello(name: string): Buffer {
  const serverName = [u16(0), u16(name.length + 5), u16(name.length + 3), u8(0), u16(name.length), name];
  return pack(
    [padded("\x16\x03\x01\0\0\x01", 43), u8(0), u16(2), u16(0x1301), u8(1), u8(0), u16(0), ...serverName],
    "BE",
  );
}

const FRAMES = [
  frame(17, 53, pack([Buffer.alloc(12), "\x04mail\x07example\x03org\0"])),
  frame(6, 80, pack(["GET /status HTTP/1.1\r\nHost: www.example.org\r\n\r\n"])),
  frame(6, 443, tlsHello("login.example.org")),
];

export function pcap(order: "LE" | "BE" = "LE"): Buffer {
  const records = FRAMES.flatMap((bytes) => [u32(SECONDS), u32(0), u32(bytes.length), u32(bytes.length), bytes]);
  return pack([u32(0xa1b2c3d4), u16(2), u16(4), u32(0), u32(0), u32(65_535), u32(1), ...records], order);
}

export function pcapng(order: "LE" | "BE" = "LE"): Buffer {
  const block = (type: number, fields: Parameters<typeof pack>[0]): Buffer => {
    const body = pack(fields, order);
    const length = 12 + Math.ceil(body.length / 4) * 4;
    return pack([u32(type), u32(length), padded(body, length - 12), u32(length)], order);
  };
  const inWholeSeconds = [u16(9), u16(1), u32(0), u32(0)];
  return Buffer.concat([
    block(0x0a0d0d0a, [u32(0x1a2b3c4d), u16(1), u16(0), Buffer.alloc(8, 0xff)]),
    block(1, [u16(1), u16(0), u32(65_535), ...inWholeSeconds]),
    ...FRAMES.map((bytes) => block(6, [u32(0), u32(0), u32(SECONDS), u32(bytes.length), u32(bytes.length), bytes])),
  ]);
}
