/** Reads one packet as far as its addresses, and the name in a DNS query, an HTTP request or a TLS greeting. */
import { Corrupt, explain } from "../errors.ts";

/** Where each kind of link has its network packet, and the field that says which kind that is. */
export const LINK_TYPES: Record<number, { name: string; payloadAt: number; etherTypeAt?: number }> = {
  0: { name: "loopback", payloadAt: 4 },
  1: { name: "Ethernet", payloadAt: 14, etherTypeAt: 12 },
  101: { name: "raw IP", payloadAt: 0 },
  113: { name: "Linux cooked", payloadAt: 16, etherTypeAt: 14 },
  276: { name: "Linux cooked v2", payloadAt: 20, etherTypeAt: 0 },
};
const ETHER_TYPE = { ipv4: 0x0800, arp: 0x0806, vlan: 0x8100, ipv6: 0x86dd };
const TRANSPORTS: Record<number, string> = {
  1: "ICMP",
  2: "IGMP",
  6: "TCP",
  17: "UDP",
  47: "GRE",
  50: "ESP",
  58: "ICMPv6",
};
const DNS_PORT = 53;
const MAX_DNS_LABELS = 127;

interface Dissection {
  protocol: string;
  conversation?: string;
  name?: string | undefined;
}

export function dissect(linkType: number, frame: Buffer): Dissection {
  const found: Dissection = { protocol: "other" };
  try {
    readLink(linkType, frame, found);
  } catch (error) {
    // Captures often keep only the start of each packet. What was read up to there stands.
    if (!(explain(error) instanceof Corrupt)) throw error;
  }
  return found;
}

function readLink(linkType: number, frame: Buffer, found: Dissection): void {
  const link = LINK_TYPES[linkType];
  if (!link || frame.length <= link.payloadAt) return;
  let { payloadAt } = link;
  let etherType = link.etherTypeAt === undefined ? undefined : frame.readUInt16BE(link.etherTypeAt);
  for (; etherType === ETHER_TYPE.vlan; payloadAt += 4) etherType = frame.readUInt16BE(payloadAt + 2);
  if (etherType === ETHER_TYPE.arp) found.protocol = "ARP";
  if (etherType === undefined || etherType === ETHER_TYPE.ipv4 || etherType === ETHER_TYPE.ipv6) {
    readIp(frame.subarray(payloadAt), found);
  }
}

function readIp(packet: Buffer, found: Dissection): void {
  const version = packet.readUInt8(0) >> 4;
  const isV4 = version === 4;
  if ((!isV4 && version !== 6) || packet.length < (isV4 ? 20 : 40)) return;
  const transport = packet.readUInt8(isV4 ? 9 : 6);
  const [from, to] = isV4 ? [ipv4(packet, 12), ipv4(packet, 16)] : [ipv6(packet, 8), ipv6(packet, 24)];
  found.protocol = TRANSPORTS[transport] ?? `IP protocol ${transport}`;
  found.conversation = `${from} -> ${to} ${found.protocol}`;
  const isLaterFragment = isV4 && (packet.readUInt16BE(6) & 0x1fff) !== 0;
  const segment = packet.subarray(isV4 ? 4 * (packet.readUInt8(0) & 0x0f) : 40);
  if (isLaterFragment || segment.length < 8 || !["TCP", "UDP"].includes(found.protocol)) return;

  const [fromPort, toPort] = [segment.readUInt16BE(0), segment.readUInt16BE(2)];
  // The lower port is nearly always the service. Naming it alone keeps a client's many connections together.
  found.conversation += ` port ${Math.min(fromPort, toPort)}`;
  if (found.protocol === "TCP") found.name = requestedName(segment.subarray(4 * (segment.readUInt8(12) >> 4)));
  else if (fromPort === DNS_PORT || toPort === DNS_PORT) found.name = dnsQuestion(segment.subarray(8));
}

function dnsQuestion(message: Buffer): string | undefined {
  const labels: string[] = [];
  for (let at = 12; message.readUInt8(at) !== 0; at += 1 + message.readUInt8(at)) {
    if (message.readUInt8(at) > 63 || labels.length === MAX_DNS_LABELS) return undefined;
    labels.push(printable(message.subarray(at + 1, at + 1 + message.readUInt8(at))));
  }
  return labels.length > 0 ? `DNS ${labels.join(".")}` : undefined;
}

function requestedName(payload: Buffer): string | undefined {
  const [TLS_HANDSHAKE, CLIENT_HELLO] = [0x16, 0x01];
  if (payload[0] === TLS_HANDSHAKE && payload[5] === CLIENT_HELLO) return tlsServerName(payload);
  if (!/^[A-Z]{3,7} \//.test(payload.toString("latin1", 0, 9))) return undefined;
  const request = payload.toString("latin1", 0, 2048);
  const [, method, path] = /^([A-Z]+) ([!-~]+) HTTP\//.exec(request) ?? [];
  const host = /^host: *([!-~]+)/im.exec(request)?.[1];
  return method && `HTTP ${method} ${host ? `http://${host}` : ""}${path}`;
}

/** RFC 8446 4.1.2: past the random, the session, the ciphers and the compression methods lie the extensions. */
function tlsServerName(hello: Buffer): string | undefined {
  let at = 43;
  at += 1 + hello.readUInt8(at);
  at += 2 + hello.readUInt16BE(at);
  at += 1 + hello.readUInt8(at);
  for (at += 2; at + 9 <= hello.length; at += 4 + hello.readUInt16BE(at + 2)) {
    if (hello.readUInt16BE(at) === 0)
      return `TLS ${printable(hello.subarray(at + 9, at + 9 + hello.readUInt16BE(at + 7)))}`;
  }
  return undefined;
}

function ipv4(packet: Buffer, at: number): string {
  return `${packet[at]}.${packet[at + 1]}.${packet[at + 2]}.${packet[at + 3]}`;
}

function ipv6(packet: Buffer, at: number): string {
  const groups = Array.from({ length: 8 }, (_, index) => packet.readUInt16BE(at + 2 * index).toString(16));
  return groups.join(":").replace(/(^|:)0(:0)+(:|$)/, "::");
}

function printable(bytes: Buffer): string {
  return bytes.toString("latin1", 0, 255).replace(/[^!-~]/g, "?");
}
