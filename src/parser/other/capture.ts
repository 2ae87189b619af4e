/** Packet captures, pcap and pcapng: who talked to whom, and which names were asked for. */

import { Corrupt } from "../errors.ts";
import { Fields } from "../fields.ts";
import { grouped } from "../label.ts";
import { messages } from "../messages.ts";
import type { Subject } from "../subject.ts";
import { dissect, LINK_TYPES } from "./packet.ts";

const MAX_TALLIED = 100_000;
const MAX_LISTED = 500;
const BLOCK = { section: 0x0a0d0d0a, interface: 1, simplePacket: 3, packet: 6 };
const OPTION_TIME_RESOLUTION = 9;

interface Packet {
  linkType: number;
  seconds: number | null;
  bytes: Buffer;
}

export function read(bytes: Buffer, file: Subject): void {
  const tallies = { links: new Tally(), protocols: new Tally(), conversations: new Tally(), names: new Tally() };
  let [count, first, last] = [0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const packet of file.record.type === "pcap" ? pcapPackets(bytes) : pcapngPackets(bytes)) {
    count++;
    first = Math.min(first, packet.seconds ?? first);
    last = Math.max(last, packet.seconds ?? last);
    const { protocol, conversation, name } = dissect(packet.linkType, packet.bytes);
    tallies.links.add(LINK_TYPES[packet.linkType]?.name ?? `link type ${packet.linkType}`);
    tallies.protocols.add(protocol);
    if (conversation) tallies.conversations.add(conversation);
    if (name) tallies.names.add(name);
  }
  file.addFacts({
    packets: count,
    link_type: tallies.links.keys().join(", "),
    first_packet: new Date(first * 1000).toJSON(),
    last_packet: new Date(last * 1000).toJSON(),
  });
  file.addText(`${grouped(count)} packets`, "protocols");
  file.addText(tallies.protocols.listing(), "protocols");
  file.addText(tallies.names.listing(), "names");
  file.addText(tallies.conversations.listing(), "conversations");
  file.skipPart(messages.capture_summarised());
}

function* pcapPackets(bytes: Buffer): Generator<Packet> {
  const pcap = new Fields(bytes, bytes[0] !== 0xa1);
  const ticksPerSecond = pcap.u32(0) === 0xa1b23c4d ? 1e9 : 1e6;
  const linkType = pcap.u32(20) & 0xffff;
  for (let at = 24; at < bytes.length; at += 16 + pcap.u32(at + 8)) {
    const seconds = pcap.u32(at) + pcap.u32(at + 4) / ticksPerSecond;
    yield { linkType, seconds, bytes: whole(bytes, at + 16, pcap.u32(at + 8)) };
  }
}

function* pcapngPackets(bytes: Buffer): Generator<Packet> {
  let littleEndian = true;
  let interfaces: { linkType: number; ticksPerSecond: number }[] = [];
  for (let at = 0; at < bytes.length; ) {
    if (bytes.readUInt32LE(at) === BLOCK.section) {
      littleEndian = bytes[at + 8] === 0x4d;
      interfaces = [];
    }
    const length = littleEndian ? bytes.readUInt32LE(at + 4) : bytes.readUInt32BE(at + 4);
    if (length < 12) throw new Corrupt(messages.capture_block_length());
    const block = new Fields(whole(bytes, at, length), littleEndian);
    at += length;
    const type = block.u32(0);
    if (type === BLOCK.interface) interfaces.push({ linkType: block.u16(8), ticksPerSecond: timeResolution(block) });
    if (type !== BLOCK.packet && type !== BLOCK.simplePacket) continue;
    const source = interfaces[type === BLOCK.packet ? block.u32(8) : 0];
    if (!source) throw new Corrupt(messages.capture_unknown_interface());
    const { linkType, ticksPerSecond } = source;
    if (type === BLOCK.simplePacket) {
      yield { linkType, seconds: null, bytes: block.bytes.subarray(12, -4) };
    } else {
      const seconds = (block.u32(12) * 2 ** 32 + block.u32(16)) / ticksPerSecond;
      yield { linkType, seconds, bytes: whole(block.bytes, 28, block.u32(20)) };
    }
  }
}

function timeResolution(block: Fields): number {
  for (let at = 16; at + 8 < block.bytes.length; at += 4 + 4 * Math.ceil(block.u16(at + 2) / 4)) {
    if (block.u16(at) !== OPTION_TIME_RESOLUTION) continue;
    const exponent = block.u8(at + 4);
    return exponent & 0x80 ? 2 ** (exponent & 0x7f) : 10 ** exponent;
  }
  return 1e6;
}

function whole(bytes: Buffer, start: number, length: number): Buffer {
  if (start + length > bytes.length) throw new Corrupt(messages.capture_cut_short());
  return bytes.subarray(start, start + length);
}

/** Counts packets by a key. A flood of distinct keys is counted together once the table is full. */
class Tally {
  private readonly counts = new Map<string, number>();

  add(wanted: string): void {
    const key = this.counts.size < MAX_TALLIED || this.counts.has(wanted) ? wanted : "others";
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }

  keys(): string[] {
    return [...this.counts.keys()];
  }

  /** The most frequent first. */
  listing(): string {
    const rows = [...this.counts].sort(([, a], [, b]) => b - a);
    const lines = rows.slice(0, MAX_LISTED).map(([key, count]) => `${key}\t${grouped(count)}`);
    if (rows.length > MAX_LISTED) lines.push(`${grouped(rows.length - MAX_LISTED)} rarer ones are left out`);
    return lines.join("\n");
  }
}
