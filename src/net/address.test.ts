import fc from "fast-check";
import { expect, it } from "vitest";
import { classify } from "./address.ts";

const CASES = {
  public: `9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255 172.15.255.255
    172.32.0.0 192.167.255.255 192.169.0.0 198.17.255.255 198.20.0.0 223.255.255.255 2001:200::1 2a00::1 64:ff9b::b16:212c`,
  loopback: "127.0.0.1 127.255.255.255 0.0.0.0 :: ::1",
  private: `10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1 100.64.0.0 100.127.255.255 168.63.129.16
    fc00::1 fdff::1 fec0::1`,
  link_local: "169.254.0.1 169.254.255.255 fe80::1 2a00::1%eth0",
  embedded_ipv4: `::ffff:127.0.0.1 ::ffff:7f00:1 ::ffff:11.22.33.44 ::7f00:1 ::ffff:0:7f00:1 64:ff9b::7f00:1
    64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::80ff:fffe`,
  reserved: `192.0.0.1 192.0.2.1 192.88.99.1 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 255.255.255.255
    192.31.196.1 192.52.193.1 192.175.48.1 2001:db8::1 2001:1ff::1 3fff::1 2620:4f:8000::1 ff02::1 100::1 5f00::1
    64:ff9b::1 example.org 0x7f.1`,
};

it.each(Object.entries(CASES))("knows the addresses that are %s", (kind, addresses) => {
  expect(addresses.split(/\s+/).filter((address) => classify(address) !== kind)).toEqual([]);
});

it("never finds an IPv4 address more public for being wrapped in IPv6", () => {
  const prefix = fc.constantFrom("::", "::ffff:", "::ffff:0:", "64:ff9b::", "64:ff9b:1::");
  fc.assert(
    fc.property(
      prefix,
      fc.ipV4(),
      (start, inner) => classify(start + inner) !== "public" || classify(inner) === "public",
    ),
  );
});
