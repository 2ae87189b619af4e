import { expect, it } from "vitest";
import { affecting, cpeMatch, issuerSays, kevEntry, nvdRecord } from "../../../../test/fakes/cve-feeds.ts";
import { searchIn } from "../../../../test/support/cve-search.ts";

const flaw = (number, name, fixed, description = "A flaw.", version = "*:*") =>
  nvdRecord(`CVE-2024-${number}`, description, affecting(cpeMatch(name, { versionEndExcluding: fixed }, version)));
const issued = (number, vendor, product, range) =>
  nvdRecord(`CVE-2024-${number}`, "A flaw.", issuerSays(vendor, product, [{ status: "affected", ...range }]));

const search = await searchIn({
  nvd: {
    2021: [nvdRecord("CVE-2021-44228", "Look-ups run code.", affecting(cpeMatch("apache:log4j")))],
    2024: [
      flaw(1001, "telnetd:telnetd", "0.17.1"),
      flaw(1002, "gnu:inetutils", "2.8", "telnetd in GNU Inetutils through 2.7 lets anyone in."),
      flaw(1003, "initech:initech", "1.0.1"),
      flaw(1004, "initech:stapler", "2.0.1"),
      flaw(1005, "initech:stapler", "2.0.2"),
      flaw(1006, "red_swing:line_tools", "8.95.1"),
      issued(1007, "Hooli", "Red Swing Line Tools", { version: "9.2.0", lessThanOrEqual: "9.2.26" }),
      flaw(1008, "mozilla:mozilla", "1.7.1"),
      flaw(1009, "mozilla:firefox", "120.0"),
      flaw(1010, "google:chrome", "121.0.6167.85"),
      flaw(1011, "exim:exim", "4.90.1"),
      nvdRecord("CVE-2024-1012", "An old flaw.", affecting(cpeMatch("exim:exim"))),
      issued(1013, "Zabbix", "Zabbix", { version: "7.0.0", lessThanOrEqual: "7.0.9", versionType: "git" }),
      flaw(1014, "postgresql:postgresql", "18.2"),
      nvdRecord(
        "CVE-2024-1015",
        "PostgreSQL Anonymizer leaks, even under PostgreSQL 15 and later. It is fixed in PostgreSQL Anonymizer 3.0.1.",
      ),
      flaw(1016, "qemu:qemu", "2.4.0"),
      flaw(1017, "qemu:qemu", "2.5.0", "A flaw.", "*:r1"),
    ],
  },
  kev: [kevEntry("CVE-2024-1004", { knownRansomwareCampaignUse: "Known" })],
});
const ask = (query) => search({ query });
const idsOf = ({ data }) => data.map(({ id }) => Number(id.slice(9)));

const CHROME = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36";

it.each([
  ["telnetd 2.5", "telnetd:telnetd 2.5", "unknown"],
  ["telnetd 2.8.0", "telnetd:telnetd 2.8.0", "not_affected"],
  ["GNU inetutils telnetd 2.5", "gnu:inetutils 2.5", "affected"],
  ["Red Swing Line Tools 9.2.26", "red_swing:line_tools 9.2.26", "affected"],
  [CHROME, "google:chrome 120", "affected"],
  [`${CHROME} OPR/106.0.0.0`, null, "unknown"],
  ["Mozilla/5.0 (X11; Linux x86_64; rv:115.0) Gecko/20100101 Firefox/115.0", "mozilla:firefox 115", "affected"],
  ["Zabbix 7.0.9", "Zabbix:Zabbix 7.0.9", "affected"],
  ["Zabbix 7.0.10", "Zabbix:Zabbix 7.0.10", "not_affected"],
  ["PostgreSQL 18.2", "postgresql:postgresql 18.2", "not_affected"],
  ["stapler before 2.0.2", "initech:stapler 2.0.2", "unknown"],
  ["stapler 2.0.2 Log4Shell", "initech:stapler 2.0.2", "unknown"],
  ["Unheard 2.0.2 Log4Shell", "Log4Shell", "unknown"],
])("%s is read as %s, and is %s", async (query, read, outcome) => {
  const { understood, outcome: given } = await ask(query);
  expect([understood && Object.values(understood).join(" "), given.is]).toEqual([read, outcome]);
});

it("names the product that a daemon is a part of", async () => {
  const list = await ask("telnetd 2.5");
  expect([idsOf(list), list.outcome.next]).toEqual([[1002], "Check whether gnu:inetutils is what you run."]);
});

it.each(["critical Initech vulnerabilities", "vulnerabilidades críticas de Initech"])(
  "%s is about the vendor",
  async (query) => expect(idsOf(await ask(query)).sort()).toEqual([1003, 1004, 1005]),
);

it("takes the word ransomware for the filter", async () => {
  expect(idsOf(await ask("ransomware vulnerabilities in Initech Stapler"))).toEqual([1004]);
});

it("lists a record that names no versions last, and says when only such records affect a version", async () => {
  const [old, recent] = [await ask("Exim 4.89.1"), await ask("Exim 4.98.1")];
  expect([idsOf(old), old.data[1].note]).toEqual([[1011, 1012], expect.stringContaining("names no versions")]);
  expect([old, recent].map(({ notes }) => notes.join().includes("Only records that name no"))).toEqual([false, true]);
});

it("does not name a distribution's revision as the upgrade", async () => {
  expect(await ask("QEMU 2.2.0")).toMatchObject({ upgrade_to: "2.4.0", upgrade_leaves: ["CVE-2024-1017"] });
});
