import { describe, expect, it } from "vitest";
import { pcap, pcapng } from "../../../test/samples/captures.ts";
import { parse, ready, textOf } from "../../../test/samples/parse.ts";

describe.each([
  ["pcap", pcap("LE")],
  ["big-endian pcap", pcap("BE")],
  ["pcapng", pcapng("LE")],
  ["big-endian pcapng", pcapng("BE")],
])("a %s", (_, bytes) => {
  it("is summarised, and said to be no more than that", async () => {
    const result = await ready("capture", bytes);
    expect(result.files[0].facts).toMatchObject({
      packets: 3,
      link_type: "Ethernet",
      first_packet: "2023-11-14T22:13:20.000Z",
    });
    expect(textOf(result, { section: "names" })).toBe(
      "DNS mail.example.org\t1\nHTTP GET http://www.example.org/status\t1\nTLS login.example.org\t1\n",
    );
    expect(textOf(result, { section: "conversations" })).toContain("192.0.2.1 -> 198.51.100.7 TCP port 443\t1");
    expect(result.files[0].not_inspected).toContain("summarised");
  });

  it("is rejected when it ends inside a packet", async () => {
    expect(await parse("capture", bytes.subarray(0, -9))).toMatchObject({ rule: "corrupt" });
  });
});
