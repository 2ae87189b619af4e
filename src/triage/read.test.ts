import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_IDS, MAX_JSON_VALUES } from "./limits.ts";
import { readList } from "./read.ts";

const sample = (name: string) => readFileSync(new URL(`testdata/${name}`, import.meta.url), "utf8");
const read = (text: string) => readList({ texts: [text] });
const assetsOf = ({ named }) => Object.fromEntries(named.map(({ id, assets }) => [id, assets.join(" ")]));
const packagesOf = ({ named }) =>
  named.flatMap(({ id, packages }) =>
    packages.map(({ name, version, fixed }) => `${id} ${name} ${version} > ${fixed}`),
  );
const codesOf = ({ notes }) => notes.map(({ code }) => code.replace("triage.", ""));

const A = "CVE-2021-44228";
const B = "CVE-2021-45046";
const GHSA = "GHSA-jfh8-c2jp-5v3q";

describe("a network scanner's export", () => {
  it.each([
    ["scan.nessus", "nessus_xml", null],
    ["nessus.csv", "nessus_csv", null],
    ["tenable-sc.csv", "nessus_csv", null],
    ["tenable-vm.csv", "nessus_csv", "FIXED"],
    ["openvas.xml", "openvas_xml", "False Positive"],
    ["openvas.csv", "openvas_csv", "False Positive"],
    ["qualys.csv", "qualys_csv", "Fixed"],
    ["qualys-hosts.xml", "qualys_xml", "Fixed"],
    ["qualys-scan.xml", "qualys_xml", null],
  ])("%s gives the findings of each host, and no id that it only mentions", async (name, format, status) => {
    const list = await read(sample(name));
    expect(assetsOf(list)).toEqual({ [A]: "192.0.2.10 192.0.2.11", [B]: "192.0.2.10" });
    expect(list).toMatchObject({
      format,
      rows_without_id: 1,
      mentioned: ["CVE-2017-5645"],
      set_aside: status ? [{ id: A, status, assets: ["192.0.2.12"] }] : [],
      hostnames: name === "nessus.csv" ? [] : [{ asset: "192.0.2.10", name: "app.example.com" }],
      notes: [],
    });
  });

  it("says when Greenbone exported one page, or a scan that had not ended", async () => {
    const partial = sample("openvas.xml").replace("<filtered>4", "<filtered>90").replace("Done", "Stopped");
    expect(codesOf(await read(partial))).toEqual(["scan_unfinished", "fewer_than_declared"]);
  });

  it("passes on that Qualys did not scan a host", async () => {
    const { notes } = await read(`${sample("qualys.csv")}"192.0.2.13",,,,"hosts not scanned, host not alive"\n`);
    expect(notes).toMatchObject([{ text: 'The report says of 192.0.2.13: "hosts not scanned, host not alive".' }]);
  });

  it("bears control characters in a banner, and expands no entity", async () => {
    expect((await read(sample("scan.nessus").replace("Done", "\x01&#2;"))).named).toHaveLength(2);
    const entity = sample("scan.nessus").replace("?>", '?><!DOCTYPE a [<!ENTITY e "x">]>').replace("Done", "&e;");
    await expect(read(entity)).rejects.toThrow(/undefined entity/);
  });
});

describe("a package scanner's report", () => {
  const LIBSSL = "CVE-2024-6119 libssl3 3.0.9-1 > 3.0.14-1~deb12u2";
  const PERL = "CVE-2023-31484 perl 5.36.0-7 > ";

  it.each([
    ["trivy.json", "trivy_json", { "CVE-2024-6119": "shop:1.4" }, [LIBSSL]],
    [
      "trivy.txt",
      "trivy_table",
      { "CVE-2024-6119": "shop:1.4", "TEMP-0000001-A": "shop:1.4", [A]: "shop:1.4" },
      [
        LIBSSL,
        LIBSSL.replace("libssl3", "openssl"),
        "TEMP-0000001-A openssl 3.0.9-1 > ",
        `${A} org.apache.logging.log4j:log4j-core 2.14.1 > 2.15.0,2.3.1,2.12.2`,
      ],
    ],
    [
      "grype.json",
      "grype_json",
      { [A]: "shop:1.4", "CVE-2023-31484": "shop:1.4" },
      [`${A} log4j-core 2.14.1 > 2.15.0`, PERL],
    ],
    [
      "grype.txt",
      "grype_table",
      { [GHSA]: "", "CVE-2024-6119": "", "CVE-2023-31484": "" },
      [`${GHSA} log4j-core 2.14.1 > 2.15.0,2.12.2`, LIBSSL, PERL],
    ],
    [
      "scanners.sarif",
      "sarif",
      { "CVE-2024-6119": "shop:1.4", [GHSA]: "app/shop.jar", "CVE-2021-23337": "package.json" },
      [LIBSSL, `${GHSA} log4j-core 2.14.1 > 2.15.0`],
    ],
  ])(
    "%s gives each package with its own fix, and sets aside what is suppressed",
    async (name, format, assets, packages) => {
      const list = await read(sample(name));
      expect(assetsOf(list)).toEqual(assets);
      expect(packagesOf(list)).toEqual(packages);
      expect(list).toMatchObject({ format, set_aside: [{ id: "CVE-2023-45853" }], notes: [] });
    },
  );

  it("is read below its log, and after another", async () => {
    const log = "2024-03-01T10:00:00Z\tINFO\tScanning\n";
    const list = await read(log + sample("trivy.json") + sample("trivy.json").replaceAll("shop:", "cart:"));
    expect(assetsOf(list)).toEqual({ "CVE-2024-6119": "shop:1.4 cart:1.4" });
  });

  it("is read within a ticket, and as words if only a piece is quoted", async () => {
    const ticket = (report: string) => `About ${B} {sic}:\n\n\`\`\`json\n${report}\n\`\`\`\n{end}`;
    expect(assetsOf(await read(ticket(sample("trivy.json"))))).toEqual({ "CVE-2024-6119": "shop:1.4", [B]: "" });
    const piece = await read(ticket(`{"id": "${A}", ...`));
    expect([Object.keys(assetsOf(piece)), codesOf(piece)]).toEqual([[B, A], ["quoted_report_damaged"]]);
  });

  it("is read beside another in one ticket", async () => {
    const quoted = ["trivy.json", "grype.json"].map((name) => `See:\n\`\`\`\n${sample(name)}\`\`\`\n`).join("");
    expect(assetsOf(await read(quoted))).toMatchObject({ "CVE-2024-6119": "shop:1.4", [A]: "shop:1.4" });
  });

  it.each(["Resources", "Findings", "Vulnerabilities"])("of a cluster is read from its %s", async (key) => {
    const Results = [{ Target: "redis:6", Vulnerabilities: [{ VulnerabilityID: A }] }];
    const report = { ClusterName: "c", [key]: [{ Namespace: "shop", Kind: "Pod", Name: "cache", Results }] };
    expect(assetsOf(await read(JSON.stringify(report)))).toEqual({ [A]: "shop/Pod/cache" });
  });

  it("in SARIF has the CVEs that a result is tagged with", async () => {
    const results = [{ ruleId: GHSA, properties: { tags: ["security", B] } }];
    expect(Object.keys(assetsOf(await read(JSON.stringify({ runs: [{ results }] }))))).toEqual([GHSA, B]);
  });

  it.each([
    ["a CI log", /^/gm, "2024-05-01T10:00:00.1234567Z "],
    ["a job's log", /^/gm, "scan\tRun Trivy\t2024-05-01T10:00:00.1234567Z "],
    ["a reply", /^/gm, "> "],
    ["rendered Markdown", /^=+\n(?=Total)/gm, ""],
  ])("as a table is the same when it is copied from %s", async (_, pattern, replacement) => {
    const table = sample("trivy.txt");
    expect(await read(table.replace(pattern, replacement))).toEqual(await read(table));
  });

  it("says when Trivy's table has fewer rows than its total", async () => {
    expect(codesOf(await read(sample("trivy.txt").split("│ openssl │")[0]))).toEqual(["fewer_than_declared"]);
  });
});

describe("any other table or JSON", () => {
  it.each([
    `Host,CVE,Description\nweb,${A},Like ${B}\ndb,${A},`,
    `Findings of March\n\nEquipo;CVE ID;Estado\nweb;${A};Abierto\ndb;${A};\nmail;${B};Cerrado`,
    `Asset Name\tVulnerability\nweb\tLog4j (${A})\ndb\t${A}`,
    `Hi,\n\n| CVE | Affected hosts |\n|---|---|\n| ${A} | web, db |\n\nThanks`,
    `ID,Aliases,Host\n${A},,web\n${A},,db\n\nThanks, Ana`,
    `||Server||CVE||\n|web|${A}|\n|db|${A}|`,
    `host,package,cve,status,fixed version\nweb,a,${A},fixed,2\ndb,a,${A},fixed,2`,
    `<table><tr><th>Host</th><th>CVE</th></tr><tr><td><p>web</p><p>db</p></td><td>${A}</td></tr></table>`,
    JSON.stringify([
      { hostname: "web", cves: [A], references: [B] },
      { hostname: "db", title: `Log4j (${A})` },
    ]),
    JSON.stringify({
      hosts: [
        { host: "web", findings: [{ id: A }, { id: B, state: "FIXED" }] },
        { host: "db", vulns: [A] },
      ],
    }),
    ["web", "db"].map((name) => JSON.stringify({ asset: { name }, plugin: { cve: [A], description: B } })).join("\n"),
    JSON.stringify({ [A]: { hosts: ["web", "db"] } }),
  ])("is read by the names of its fields: %j", async (text) => {
    const list = await read(text);
    expect(assetsOf(list)).toEqual({ [A]: "web db" });
    expect(list.notes).toEqual([]);
  });

  it("loses no id to a row with cells to spare, or to the words around the table", async () => {
    const list = await read(`About CVE-2024-3400\nHost,CVE\nweb,${A},${B}\nAlso CVE-2023-4966`);
    expect(assetsOf(list)).toEqual({ "CVE-2024-3400": "", [A]: "web", [B]: "web", "CVE-2023-4966": "" });
    expect(list.notes).toMatchObject([{ code: "triage.ragged_rows", values: { line: 3 } }]);
  });
});

describe("a mail or a ticket", () => {
  it("is decoded, with its attachments, and names those that it cannot read", async () => {
    const list = await read(sample("advisory.eml").replaceAll("\n", "\r\n"));
    expect(assetsOf(list)).toEqual({ "CVE-2024-3400": "", [A]: "192.0.2.10 db-main", "CVE-2024-6387": "" });
    expect(list.format).toBe("mail");
    expect(codesOf(list)).toEqual(["hosts_from_prose", "attachment_read", "attachment_not_read"]);
  });

  it.each([
    [`${A} on web01, and ${B} on 10.0.0.7:8443.`, "web01", "10.0.0.7"],
    [`${A} and ${B} are on app.corp.local`, "app.corp.local", "app.corp.local"],
    [`${A} is everywhere. ${B} is on web01.`, "", "web01"],
    [`${A}\n${B} on web01`, "", "web01"],
    [`web01:\n- ${A}\ndb02:\n- ${B}`, "web01", "db02"],
    [`${A}\nAffected hosts: alpha, beta\n${B}\nHost: gamma`, "alpha beta", "gamma"],
    [`[SECURITY] ${A},10.0.0.1\n${B},10.0.0.2`, "10.0.0.1", "10.0.0.2"],
    [
      `${A} in WebLogic 12.2.1.4 and org.apache.log4j.net; ${B} is fixed in 10.1.2.3, see https://a.b.example/x or a@b.corp.com`,
      "",
      "",
    ],
    [`These have ${A}:\n\n* srv12\n* prod-web-1\n\nSo has Db2, and ${B} too.`, "srv12 prod-web-1", ""],
    [`${A}\n\nAffected hosts:\n- alpha\n- beta\n\n${B}\n\nHost: gamma`, "alpha beta", "gamma"],
    [`Host: alpha\n\n${A}\n\nHost: beta\n\n${B}`, "alpha", "beta"],
    [`Host: alpha\n${A}\n\nHost: beta\n${B}`, "alpha", "beta"],
    [`## ${A}\n\nIt is bad.\n\nSeen on web01.\n\n## db01\n\nStill open.\n\n${B}`, "web01", "db01"],
    [`Nmap scan report for 10.0.0.1\n\n| ${A}\n\nNmap scan report for 10.0.0.2\n\n| ${B}`, "10.0.0.1", "10.0.0.2"],
    [`Server, router and firewall are affected by these:\n${A}, ${B}`, "", ""],
  ])("ties hosts to ids in %j", async (text, ofA, ofB) => {
    expect(assetsOf(await read(text))).toEqual({ [A]: ofA, [B]: ofB });
  });

  it("names the hosts that it could tie to no id, unless there is just one", async () => {
    expect((await read(`${A}, ${B}\n\nCheck web01.`)).notes).toMatchObject([{ values: { hosts: ["web01"] } }]);
    expect(assetsOf(await read(`${A}\n\nCheck web01.`))).toEqual({ [A]: "web01" });
  });

  it("gives a nickname the host that stands beside it", async () => {
    const list = await read("CVE-2023-34362 on ftp01.corp.test, CVE-2015-3306 on 10.0.0.5, Zerologon on dc01");
    expect(assetsOf(list)).toEqual({
      "CVE-2023-34362": "ftp01.corp.test",
      "CVE-2015-3306": "10.0.0.5",
      "CVE-2020-1472": "dc01",
    });
    expect(assetsOf(await read("web01 has Heartbleed, and dc01 has Zerologon"))).toEqual({
      "CVE-2014-0160": "web01",
      "CVE-2020-1472": "dc01",
    });
  });

  it("reads a nickname as its id, and says so", async () => {
    const list = await read("Are we exposed to Log4Shell?");
    expect(list.named.map(({ id }) => id)).toContain(A);
    expect(codesOf(list)).toEqual(["nickname_read"]);
  });
});

describe("what cannot be ranked", () => {
  it.each([
    ["", /no CVE or advisory id.*Triage takes/],
    ["Please patch everything.", /plain text.*not an all-clear.*Triage takes/],
    ['{"SchemaVersion": 2, "ArtifactName": "shop:1.4"}', /Trivy JSON.*not an all-clear/],
    [`Plugin ID,CVE,Host,Description\n1,,web,Like ${A}`, /Nessus CSV.*its 1 row.*1 CVE that the input only mentions/],
    [`%PDF-1.4 ${A}`, /not text/],
    [`${'{"a":'.repeat(600)}1${"}".repeat(600)}`, /nested over 500 levels/],
    [`<SCAN>${"<a>".repeat(600)}`, /nested over 500 levels/],
    ["<div>".repeat(600), /nested over 500 levels/],
    ['{"ArtifactName": "a", "Results": [{"Vulnerabilities": 3}]}', /damaged.*Results\.0\.Vulnerabilities/],
  ])("is an error that says why (%#)", async (text, message) => {
    await expect(read(text)).rejects.toMatchObject({ code: "invalid_input", message: expect.stringMatching(message) });
  });

  it("is refused past the limit on ids", async () => {
    const ids = Array.from({ length: MAX_IDS + 1 }, (_, at) => `CVE-2024-${1000 + at}`);
    await expect(read(JSON.stringify(ids))).rejects.toMatchObject({ rule: "too_large" });
  });

  it("is refused where a small input would make a huge list, or fill the memory", async () => {
    const cves = Array.from({ length: 1000 }, (_, at) => `CVE-2024-${1000 + at}`);
    const hosts = Array.from({ length: 400 }, (_, at) => `${at}`.padEnd(290, "h"));
    await expect(read(JSON.stringify({ cves, hosts }))).rejects.toThrow(/list would be over/);
    await expect(read(`[${"{},".repeat(MAX_JSON_VALUES / 2)}{}]`)).rejects.toThrow(/JSON has over/);
  });

  it.each([
    "scan.nessus",
    "openvas.xml",
    "qualys-hosts.xml",
    "trivy.json",
    "grype.json",
    "scanners.sarif",
    "nessus.csv",
    "advisory.eml",
  ])("%s never passes for whole when it is cut within a row", async (name) => {
    const text = sample(name).trimEnd();
    const lastLine = name.endsWith(".csv") ? text.lastIndexOf("\n") : text.length - 1;
    const cuts = fc.integer({ min: 250, max: lastLine }).filter((at) => !/\n/.test(text.slice(at - 4, at + 8)));
    await fc.assert(
      fc.asyncProperty(cuts, async (at) => {
        const result = await read(text.slice(0, at)).catch((error) => error);
        if (result instanceof Error) expect(result.code).toBe("invalid_input");
        else expect(codesOf(result).join()).toMatch(/ragged_rows|mail_cut/);
      }),
    );
  });

  it("is never our own bug, whatever is spliced into a sample", async () => {
    const names = fc.constantFrom(
      "scan.nessus",
      "qualys.csv",
      "trivy.txt",
      "grype.txt",
      "scanners.sarif",
      "advisory.eml",
    );
    await fc.assert(
      fc.asyncProperty(
        names,
        fc.nat(1000),
        fc.nat(200),
        fc.string({ unit: "binary" }),
        async (name, at, length, spliced) => {
          const text = sample(name);
          const result = await read(text.slice(0, at) + spliced + text.slice(at + length)).catch((error) => error);
          expect(result instanceof Error ? result.code : "read").toMatch(/^(invalid_input|read)$/);
        },
      ),
    );
  });
});
