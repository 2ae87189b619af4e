import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { affecting, cpeMatch, issuerSays, kevEntry, nvdRecord } from "../../../../test/fakes/cve-feeds.ts";
import { searchIn } from "../../../../test/support/cve-search.ts";

let next = 1000;
const flaw = (name, fixed, description = "A flaw.") =>
  nvdRecord(`CVE-2024-${next++}`, description, affecting(cpeMatch(name, { versionEndExcluding: fixed })));

const search = await searchIn({
  nvd: {
    2021: [
      nvdRecord(
        "CVE-2021-44228",
        "Look-ups run code.",
        affecting(cpeMatch("apache:log4j", { versionEndExcluding: "2.15.0" })),
      ),
    ],
    2015: [nvdRecord("CVE-2015-0235", "Overflow in a resolver.")],
    2024: [
      flaw("openbsd:openssh", "9.8"),
      flaw("apache:tomcat", "9.0.31", "Apache Tomcat 9.0.30 smuggles requests."),
      flaw("apache:tomcat", "9.0.40", "A path traversal."),
      flaw("apache:http_server", "2.4.50"),
      flaw("f5:nginx", "1.20.1"),
      flaw("php:php", "8.1.2"),
      flaw("microsoft:internet_information_services", "10.0.1"),
      flaw("microsoft:windows_server_2019", "10.0.17763.99"),
      flaw("microsoft:windows_10_22h2", "10.0.19045.4000"),
      flaw("microsoft:windows_10", "10.0.10240.1"),
      flaw("microsoft:windows_7", "6.1.7601.1"),
      flaw("microsoft:windows", "5.0"),
      flaw("microsoft:sql_server_2019", "15.0.2160.4"),
      flaw("linux:linux_kernel", "6.1.9"),
      flaw("hooli:initech", "1.2.0"),
      flaw("paloaltonetworks:pan-os", "10.2.9"),
      flaw("fortinet:fortios", "7.0.12"),
      flaw("cisco:ios", "15.9\\(3\\)m"),
      flaw("apple:iphone_os", "17.3"),
      flaw("mariadb:mariadb", "10.3.30"),
      flaw("oracle:mysql", "5.7.40"),
      flaw("7-zip:7-zip", "24.09"),
      flaw("git-scm:git", "2.40.1"),
      flaw("jenkins:jenkins", "2.400.1"),
      flaw("initech:ledgerline", "4.2.1", "A ghost entry in the login of Ledgerline, found in 2015 with TLS 1.0."),
      flaw("initech:stapler_control_center", "3.0.1"),
      flaw("hooli:engine", "2.0.1"),
      ...Array.from({ length: 30 }, (_, index) => nvdRecord(`CVE-2024-${5000 + index}`, "An engine stalls.")),
      nvdRecord(
        "CVE-2024-6000",
        "Edition.",
        issuerSays("CloudBees", "Jenkins LTS", [{ version: "< 1.1", status: "affected" }]),
      ),
    ],
  },
  kev: [kevEntry("CVE-2023-7000")],
});

const read = async (query, more = {}) => {
  const { understood } = await search({ query, ...more });
  return understood && Object.values(understood).join(" ");
};

it.each([
  ["Apache Tomcat 9.0.30", "apache:tomcat 9.0.30"],
  ["tomcat v9.0.30", "apache:tomcat 9.0.30"],
  ["version 9.0.30 of Apache Tomcat", "apache:tomcat 9.0.30"],
  ["Is our Tomcat 9.0.30 vulnerable?", "apache:tomcat 9.0.30"],
  ["¿Qué CVE afectan a la versión 9.0.30 de Tomcat?", "apache:tomcat 9.0.30"],
  ["apache-tomcat-9.0.30.tar.gz", "apache:tomcat 9.0.30"],
  ["cpe:2.3:a:apache:tomcat:9.0.30:*:*:*:*:*:*:*", "apache:tomcat 9.0.30"],
  ["SSH-2.0-OpenSSH_7.2p2", "openbsd:openssh 7.2p2"],
  ["22/tcp open  ssh     OpenSSH 7.2p2 Ubuntu 4ubuntu2.8 (Ubuntu Linux; protocol 2.0)", "openbsd:openssh 7.2p2"],
  ["Host: 192.0.2.1 ()\tPorts: 22/open/tcp//ssh//OpenSSH 7.2p2 (protocol 2.0)/", "openbsd:openssh 7.2p2"],
  ['<service name="ssh" product="OpenSSH" version="7.2p2" extrainfo="protocol 2.0"/>', "openbsd:openssh 7.2p2"],
  ["nginx/1.4.0", "f5:nginx 1.4.0"],
  ["nginx:1.18.0-alpine", "f5:nginx 1.18.0"],
  ["HTTP/1.1 200 OK\nServer: Apache/2.4.49 (Unix)", "apache:http_server 2.4.49"],
  ["80/tcp open http Apache httpd 2.4.49", "apache:http_server 2.4.49"],
  ["Microsoft-IIS/7.5", "microsoft:internet_information_services 7.5"],
  ["php7.4.3", "php:php 7.4.3"],
  ["5.5.5-10.3.23-MariaDB-0+deb10u1", "mariadb:mariadb 10.3.23"],
  ["mysql  Ver 14.14 Distrib 5.7.33, for Linux (x86_64)", "oracle:mysql 5.7.33"],
  ["log4j-core-2.14.1.jar", "apache:log4j 2.14.1"],
  ["Palo Alto PAN-OS 10.2.3", "paloaltonetworks:pan-os 10.2.3"],
  ["FortiGate-60E v7.0.1,build0157", "fortinet:fortios 7.0.1"],
  ["iOS 17.2", "apple:iphone_os 17.2"],
  ["ios 15.2(4)M", "cisco:ios 15.2(4)M"],
  ["7-Zip 24.08", "7-zip:7-zip 24.08"],
  ["Jenkins LTS 2.300.1", "jenkins:jenkins 2.300.1"],
  ["Windows Server 2019 10.0.17763.1", "microsoft:windows_server_2019 10.0.17763.1"],
  ["Microsoft Windows [Version 10.0.19045.3803]", "microsoft:windows_10_22h2 10.0.19045.3803"],
  ["Windows 10 Pro build 19045.3803", "microsoft:windows_10_22h2 10.0.19045.3803"],
  ["Windows Server 17763.1", "microsoft:windows_server_2019 10.0.17763.1"],
  ["SQL Server 2019 build 15.0.2000.5", "microsoft:sql_server_2019 15.0.2000.5"],
  ["CVEs for Linux 6.1.1", "linux:linux_kernel 6.1.1"],
  ["Initech Ledgerline 4.1.0", "initech:ledgerline 4.1.0"],
  ["ledgerline 4.1.0", "initech:ledgerline 4.1.0"],
])("reads %j as %s, which is affected", async (query, expected) => {
  expect(await read(query)).toBe(expected);
  expect((await search({ query })).outcome.is).toBe("affected");
});

it.each([
  "nginx 1.20.1",
  "Server: nginx/1.27.0",
  "we deployed Tomcat 9.0.40, is it safe?",
  "SSH-2.0-OpenSSH_9.8p1",
  "nginx 1.20.1 on Linux",
  "nginx 1.20.1 192.0.2.1",
  "OpenSSH 9.8 key exchange",
])("gives a plain answer for %j, which is fixed", async (query) => {
  expect((await search({ query })).outcome).toEqual({ is: "not_affected", reason: null, next: null });
});

it.each([
  ["Apache Tomkat 9.0.99", /"Apache Tomkat" is no product.*apache:tomcat/],
  ["Apache-Coyote/1.1", /no product/],
  ["8080/tcp open http Apache Tomcat/Coyote JSP engine 9.1", /no product/],
  ["Git plugin 4.2.0", /no product/],
  ["Acme Tomcat 99.0.1", /"Acme Tomcat" was taken to mean apache:tomcat/],
  ["engine 9.0.1", /may be another product/],
  ["Initech Stapler 9.0.1", /taken to mean initech:stapler_control_center/],
  ["nginx 1.27.0 or later", /range of versions/],
  ["Apache/2.4.99 PHP/5.4.16", /not judged: PHP 5.4.16/],
  ["nginx < 1.27.0", /range of versions/],
  ["nginx 1.27.0+", /range of versions/],
  ["nginx 1.27.0 or 1.18.0", /not judged: 1.18.0/],
  ["nginx 1.27.0 and tomcat", /not judged: tomcat/],
  ["nginx 192.0.2.1", /not numbered like/],
  ["is nginx 1.27.0 affected by Log4Shell?", /does not list f5:nginx under CVE-2021-44228/],
  ["nginx 1.27.0 CVE-2021-44228", /does not list f5:nginx under CVE-2021-44228/],
  ["ingress-nginx 1.11.2", /no product/],
  ["Alpine Linux 3.19.1", /no product/],
  ["Git for Windows 2.30.0", /no product/],
  ["Apache SSHD 2.9.1", /"Apache SSHD" was taken to mean apache:http_server/],
  ["initech 5.14.0", /taken to mean hooli:initech/],
  ["stapler overflow", /never with all the others/],
  ["ledgerlyne", /No record holds "ledgerlyne".*initech:ledgerline/],
])("is unsure of %j", async (query, why) => {
  const { outcome } = await search({ query });
  expect(outcome.is).toBe("unknown");
  expect(`${outcome.reason} ${outcome.next}`).toMatch(why);
});

it.each(["TLS 1.0", "ledgerline login 2015", '"Apache Tomcat 9.0.30"'])("searches for %j as words", async (query) => {
  expect(await search({ query })).toMatchObject({ understood: null, outcome: null, total: 1 });
});

it("searches for the words alone when asked to be literal", async () => {
  expect(await search({ query: "Apache Tomcat 9.0.30", literal: true })).toMatchObject({ understood: null, total: 1 });
  expect(await search({ query: "log4shell", literal: true })).toMatchObject({ total: 0, outcome: { is: "unknown" } });
});

it("warns of backported fixes only where the text shows a distribution's build", async () => {
  const warns = async (query) => (await search({ query })).notes.some((note) => /backport/.test(note));
  expect(await warns("SSH-2.0-OpenSSH_7.2p2 Ubuntu-4ubuntu2.8")).toBe(true);
  expect(await warns("Apache/2.4.6 (CentOS)")).toBe(true);
  expect(await warns("Apache/2.4.6 (Win64)")).toBe(false);
});

it("puts first what the other words describe, and drops nothing for them", async () => {
  const { data, notes } = await search({ query: "tomcat 9.0.30 smuggles requests" });
  expect(data.map(({ description }) => description)).toEqual([
    expect.stringContaining("smuggles"),
    "A path traversal.",
  ]);
  expect(notes).toContain("These words did not narrow the list: smuggles requests.");
});

it("says so when the CVE that is asked about does not hold the version", async () => {
  const { outcome, notes } = await search({ query: "is log4j 2.17.1 affected by Log4Shell?" });
  expect(outcome.is).toBe("not_affected");
  expect(notes).toContain("No range of CVE-2021-44228 holds version 2.17.1.");
});

it.each([
  ["Windows 7 SP1", "microsoft:windows_7"],
  ["latest critical Tomcat vulnerabilities", "apache:tomcat"],
])("lists every record of the product for %j", async (query, product) => {
  expect((await search({ query })).understood).toEqual({ product, version: null });
});

it("does not let a filter make an all-clear", async () => {
  const { total, outcome, upgrade_to, notes } = await search({ query: "tomcat 9.0.30", kev: true });
  expect([total, outcome.is, upgrade_to]).toEqual([0, "affected", "9.0.40"]);
  expect(notes).toContain("The filters left out 2 of those.");
});

it.each([
  [{ product: "Apache Tomcat 9.0.30" }, "apache:tomcat 9.0.30"],
  [{ product: "Jenkins LTS", version: "2.300.1" }, "jenkins:jenkins 2.300.1"],
  [{ product: "Windows 10", version: "10.0.19045.3803" }, "microsoft:windows_10_22h2 10.0.19045.3803"],
  [{ query: "tomcat", version: "9.0.30" }, "apache:tomcat 9.0.30"],
  [{ vendor: "Palo Alto", product: "PAN-OS", version: "10.2.3" }, "paloaltonetworks:pan-os 10.2.3"],
])("reads the arguments %j as %s", async (query, expected) => {
  expect(await read(undefined, query)).toBe(expected);
});

it.each([{ vendor: "Palo Alto" }, { query: "Palo Alto" }, { query: "¿qué fallos tiene FortiGate?" }, { query: "IIS" }])(
  "finds a vendor or a product as people say it: %j",
  async (query) => {
    expect((await search(query)).total).toBe(1);
  },
);

it("finds the ids that a question is about, and names those that it lacks", async () => {
  const { data, notes } = await search({ query: "what about CVE-2021-44228 and cve 2031 1111?" });
  expect(data.map(({ id }) => id)).toEqual(["CVE-2021-44228"]);
  expect(notes).toEqual([expect.stringContaining("CVE-2031-1111")]);
});

describe("a nickname", () => {
  it.each(["log4shell", "Log 4 Shell", "are we exposed to the Log4Shell bug?", "mail from the boss re log4shell"])(
    "is read in %j",
    async (query) => {
      expect(await search({ query })).toMatchObject({
        understood: { nickname: "Log4Shell" },
        data: [{ id: "CVE-2021-44228" }],
      });
    },
  );

  it("that is also a word lists its CVE, and then the records with that word", async () => {
    const pages = await Promise.all([0, 1].map((offset) => search({ query: "ghost", limit: 1, offset })));
    expect(pages.map(({ data, total }) => [data[0].description.slice(0, 8), total])).toEqual([
      ["Overflow", 2],
      ["A ghost ", 2],
    ]);
  });

  it("that is also a word is read where the text asks about a flaw", async () => {
    expect(await read("is my resolver vulnerable to GHOST?")).toBe("GHOST");
  });

  it("whose record the mirror lacks gives its id", async () => {
    expect((await search({ query: "Heartbleed" })).outcome).toMatchObject({
      is: "unknown",
      next: expect.stringContaining("CVE-2014-0160"),
    });
  });
});

it("never calls an affected version clean, whatever stands around it, nor a list empty without saying why", () => {
  const around = fc
    .array(
      fc.oneof(
        fc.string({ maxLength: 8 }),
        fc.constantFrom("nginx 1.27.0", "PHP/9.1.1", "(", ")", "is", "Server:", "220", "v2"),
      ),
      { maxLength: 4 },
    )
    .map((pieces) => pieces.join(" "));
  return fc.assert(
    fc.asyncProperty(around, around, async (before, after) => {
      const found = await search({ query: `${before} tomcat 9.0.30 ${after}` }).catch((error) => error);
      if (found instanceof Error) return expect(found.code).toBe("invalid_input");
      expect(found.outcome?.is).not.toBe("not_affected");
      if (found.total === 0) expect(found.outcome).not.toBeNull();
    }),
  );
});
