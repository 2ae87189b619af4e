import { BlockList, isIP } from "node:net";

export type AddressKind = "public" | "loopback" | "private" | "link_local" | "embedded_ipv4" | "reserved";

type Family = "ipv4" | "ipv6";
type Ranges = [kind: AddressKind, subnets: string[]][];

/** From IANA's special-purpose registries. The first row that matches decides. */
const IPV4_RANGES: Ranges = [
  ["loopback", ["127.0.0.0/8", "0.0.0.0/8"]], // RFC 1122; a connection to 0.0.0.0 reaches this machine
  ["private", ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"]], // RFC 1918, 6598
  ["private", ["168.63.129.16/32"]], // Azure's address for a virtual machine's host
  ["link_local", ["169.254.0.0/16"]], // RFC 3927
  ["reserved", ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "198.18.0.0/15"]], // RFC 5737, 2544
  ["reserved", ["192.0.0.0/24", "192.88.99.0/24"]], // RFC 6890, 7526
  ["reserved", ["192.31.196.0/24", "192.175.48.0/24", "192.52.193.0/24"]], // RFC 7535, 7534, 7450
  ["reserved", ["224.0.0.0/4", "240.0.0.0/4"]], // RFC 5771, 1112
  ["public", ["0.0.0.0/0"]],
];

const IPV6_RANGES: Ranges = [
  ["loopback", ["::/127"]], // RFC 4291
  ["private", ["fc00::/7", "fec0::/10"]], // RFC 4193, 3879
  ["link_local", ["fe80::/10"]], // RFC 4291
  ["embedded_ipv4", ["::/96", "::ffff:0:0/96", "::ffff:0:0:0/96"]], // RFC 4291, 2765
  ["embedded_ipv4", ["64:ff9b:1::/48", "2002::/16", "2001::/32"]], // RFC 8215, 3056, 4380
  ["reserved", ["2001::/23", "2001:db8::/32", "3fff::/20", "2620:4f:8000::/48"]], // RFC 2928, 3849, 9637, 7534
  ["public", ["2000::/3"]],
];

// One table for each family: a list that holds ::ffff:0:0/96 matches every IPv4 address too.
const TABLES = { ipv4: compile(IPV4_RANGES, "ipv4"), ipv6: compile(IPV6_RANGES, "ipv6") };

/** Whatever is not known to be public is not, text that is no address included. */
export function classify(address: string): AddressKind {
  if (isIP(address) === 0) return "reserved";
  if (address.includes("%")) return "link_local";
  const family = isIP(address) === 4 ? "ipv4" : "ipv6";
  const translated = family === "ipv6" ? behindNat64(address) : undefined;
  if (translated !== undefined) return classify(translated) === "public" ? "public" : "embedded_ipv4";
  return TABLES[family].find(({ list }) => list.check(address, family))?.kind ?? "reserved";
}

/** On an IPv6-only network every IPv4 site resolves into 64:ff9b::/96 (RFC 6052), so the address inside is judged. */
function behindNat64(address: string): string | undefined {
  const match = /^\[64:ff9b::([0-9a-f]+):([0-9a-f]+)\]$/.exec(new URL(`http://[${address}]`).hostname);
  const halves = match?.slice(1).map((half) => Number.parseInt(half, 16));
  return halves?.flatMap((half) => [half >> 8, half & 0xff]).join(".");
}

function compile(ranges: Ranges, family: Family): { kind: AddressKind; list: BlockList }[] {
  return ranges.map(([kind, subnets]) => {
    const list = new BlockList();
    for (const subnet of subnets) {
      const [network = "", bits] = subnet.split("/");
      list.addSubnet(network, Number(bits), family);
    }
    return { kind, list };
  });
}
