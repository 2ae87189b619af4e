import { expect, it } from "vitest";
import { affecting, cpeMatch, issuerSays, kevEntry, nvdRecord } from "../../../../test/fakes/cve-feeds.ts";
import { searchIn } from "../../../../test/support/cve-search.ts";
import { mayConcern } from "./described.ts";
import { KNOWN_PRODUCTS } from "./known-products-list.ts";

const byNvd = (name, fixed) => affecting(cpeMatch(name, { versionEndExcluding: fixed }));
const byIssuer = (vendor, product, lessThan) =>
  issuerSays(vendor, product, [{ version: "0", lessThan, status: "affected" }]);
const record = (number, fields, description = "A flaw.") => nvdRecord(`CVE-2024-${number}`, description, fields);

const search = await searchIn({
  nvd: {
    2024: [
      record(1001, byNvd("initech:quickline_load_balancing_appliance", "5.0.0")),
      record(1002, byIssuer("Quickline", "LBA", "9.0.0")),
      record(2001, byNvd("globex:relay_firmware", "3.0.0")),
      record(2002, byIssuer("Globex Networks", "Relay", "4.0.0")),
      record(3001, byNvd("hooli:unified_message_broker", "2.0.0")),
      record(3002, byIssuer("Hooli", "UMB", "3.0.0")),
      record(4001, { ...byNvd("wonka:forms", "1.0.0"), ...byIssuer("charlie", "Sweet Forms for Everyone", "1.0.0") }),
      record(4002, byIssuer("charlie", "Sweet Forms for Everyone", "2.0.0")),
      record(5001, byNvd("acme:desk", "9.0.0")),
      record(5002, byNvd("umbrella:desk", "2.0.0")),
      record(5003, {}, "Acme Desk before 9.4.0 allows an overflow."),
      record(5004, byNvd("acme:desk_connector", "99.0.0")),
      record(
        6001,
        affecting(
          cpeMatch("mozilla:firefox", { versionEndExcluding: "130.0" }),
          cpeMatch("mozilla:firefox_esr", { versionEndExcluding: "115.9.0" }),
        ),
      ),
      record(7001, byNvd("soylent:mixer", "1.0.0")),
      record(9001, byNvd("stark:stark_server", "2.0.0")),
      record(9002, byIssuer("Stark", "Stark", "3.0.0")),
      record(9003, byIssuer("n/a", "Stark Badge Reader Plugin", "1.0.0")),
      record(9004, byNvd("stark:badge_reader", "1.0.0")),
      record(8001, byNvd("vandelay:vault", "1.0.0")),
    ],
  },
  kev: [
    kevEntry("CVE-2023-7002", { vendorProject: "Soylent", product: "Oven and Mixer" }),
    kevEntry("CVE-2023-7003", {
      vendorProject: "Soylent",
      product: "Multiple Products",
      shortDescription: "Soylent Mixer burns.",
    }),
    kevEntry("CVE-2023-7004", { vendorProject: "Soylent", product: "Oven" }),
  ],
});

it.each([
  // One product under two names, whichever is asked for.
  ["initech:quickline_load_balancing_appliance", "6.0.0", "unknown", ["1002?"]],
  ["quickline:lba", "4.0.0", "affected", ["1002", "1001?"]],
  ["globex:relay_firmware", "3.5.0", "affected", ["2002"]],
  ["Globex Networks Relay", "2.0.0", "affected", ["2002", "2001"]],
  ["hooli:unified_message_broker", "2.5.0", "unknown", ["3002?"]],
  ["hooli:umb", "1.0.0", "affected", ["3002", "3001?"]],
  ["stark:stark_server", "2.5.0", "affected", ["9002"]],
  ["wonka:forms", "1.5.0", "unknown", ["4002?"]],
  // Past the ranges of both names, the answer is plain.
  ["initech:quickline_load_balancing_appliance", "9.0.0", "not_affected", []],
  // Another vendor's namesake, and a longer name, are other products.
  ["umbrella:desk", "10.0.0", "not_affected", []],
  ["acme:desk", "9.4.0", "not_affected", []],
  ["acme:desk", "9.2.0", "unknown", ["5003?"]],
  ["Firefox ESR", "115.9.0", "not_affected", []],
  ["Firefox", "115.9.0", "affected", ["6001"]],
  ["soylent:mixer", "2.0.0", "unknown", ["7003?", "7002?"]],
  // A well-known name does not take the place of the only product that the mirror has by it.
  ["vault", "0.9.0", "affected", ["8001"]],
])("%s %s is %s: %j", async (product, version, is, expected) => {
  const { data, outcome } = await search({ product, version });
  expect(data.map(({ id, verdict }) => id.slice(9) + (verdict === "unknown" ? "?" : ""))).toEqual(expected);
  expect(outcome.is).toBe(is);
});

it.each([
  ["quickline:lba", "initech:quickline_load_balancing_appliance"],
  ["stark:badge_reader", "Stark Badge Reader Plugin"],
  ["Stark Badge Reader Plugin", "stark:badge_reader"],
])("says of %s that %s was not searched", async (product, other) => {
  expect((await search({ product })).notes).toEqual([expect.stringMatching(`not: .*${other}`)]);
});

it("does not call a well-known product clean when the mirror has no record of it", async () => {
  expect((await search({ query: "nginx 1.4.0" })).outcome).toMatchObject({
    is: "unknown",
    reason: expect.stringContaining("No record in the mirror names f5:nginx."),
  });
});

it.each([
  ["Acme Desk before 4.2 allows an overflow.", "4.1", true],
  ["Acme Desk before 4.2 allows an overflow.", "4.2", false],
  ["Acme Desk through 4.2 allows an overflow.", "4.2", true],
  ["Desk 3.1, 3.2 and 5.0 allow an overflow.", "4.2", true],
  ["Desk 3.1 and later allow an overflow.", "4.2", true],
  ["A back door in Desk 3.4, and in Chair 8.1.", "4.2", false],
  ["The Lamp plugin for Desk before 9.0 allows an overflow.", "4.2", false],
  ["HelpDesk 9.0 allows an overflow.", "4.2", false],
])("%j concerns Desk %s: %s", (description, version, expected) => {
  expect(mayConcern(description, { vendor: "acme", product: "desk", label: "acme:desk" }, version)).toBe(expected);
});

it("lists no name for two known products", () => {
  const names = KNOWN_PRODUCTS.split("\n").flatMap((line) => {
    const [filed, everyday = ""] = line.split("|");
    return [...filed.split(" "), ...everyday.split(",")].map((name) => name.trim()).filter(Boolean);
  });
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});
